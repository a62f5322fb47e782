import { groupBy } from '../../common/collections.js';
import { pullSecretUses } from '../../constructs/delivery/secret-uses.js';
import { hostOf } from '../../constructs/hosts/lookup.js';
import type { ResolvedTenant } from '../../constructs/resolved.js';
import type { BuiltObject, SecretNeed, SecretUse } from '../../kubernetes/built.js';
import { targetOf } from '../../kubernetes/layers.js';

/** The Secrets that a tenant's objects need. Without a tenant, the objects are the platform's. */
export function secretNeeds(
  objects: readonly BuiltObject[],
  tenant?: ResolvedTenant,
): SecretNeed[] {
  const needs = objects.flatMap((built) => {
    const pullSecrets = tenant ? pullSecretUses(built.object, tenant) : [];
    const uses = [...(built.secrets ?? []), ...pullSecrets];
    return uses.map((use) => located(use, built, tenant));
  });
  const bySecret = groupBy(needs, ({ target, host, namespace, ref }) =>
    [target, host, namespace, ref.name, ref.storeKey].join(' '),
  );
  return [...bySecret.values()].map((uses) => uses.reduce(combined));
}

/** Fills in the cluster and namespace of a Secret from the object that uses it. */
function located(
  use: SecretUse,
  { folder, object }: BuiltObject,
  tenant?: ResolvedTenant,
): SecretNeed {
  const namespace = use.namespace ?? object.metadata.namespace ?? 'default';
  const target = use.target ?? targetOf(folder);
  if (target !== 'host') return { ...use, namespace, target };
  const host = tenant ? hostOf(tenant)?.name : /^hosts\/(.*)/.exec(folder)?.[1];
  // The management cluster is the host of a tenant that is placed on no other.
  return { ...use, namespace, target: host ? 'host' : 'management', host };
}

function combined(a: SecretNeed, b: SecretNeed): SecretNeed {
  return {
    ...a,
    keys: [...new Set([...a.keys, ...b.keys])],
    type: a.type ?? b.type,
    labels: { ...a.labels, ...b.labels },
  };
}
