import { sortedEntries } from '../../common/collections.js';
import { formatPath, isList, isMap, type Path } from '../../common/data.js';
import { listOf } from '../../common/words.js';
import { existingClusterOf, runsElsewhere } from '../../config/control-plane.js';
import type { Platform, Tenant } from '../../config/model.js';
import { TENANT_PLACEHOLDER } from '../../config/schema/secret-ref.js';
import type { BuiltTenant, ResolvedTenant } from '../../constructs/resolved.js';
import type { Review } from '../../constructs/review.js';
import type { SecretNeed } from '../../kubernetes/built.js';

/**
 * The search for store keys skips these fields. Most hold users' own data, where `storeKey` means
 * nothing to us, and `defaults` is checked as part of each tenant.
 */
const NOT_SETTINGS = new Set([
  'values',
  'patches',
  'objects',
  'labels',
  'annotations',
  'extraArgs',
  'defaults',
]);

/** The platform's sections whose Secrets exist once, for no tenant in particular. */
const SHARED_BY_TENANTS = new Set<unknown>(['gitops', 'charts', 'hosts']);

/** Every type of control plane writes Secrets with these endings. */
const CLUSTER_API_SECRETS = ['ca', 'kubeconfig', 'proxy', 'sa'];

/** With more tenants than this, a Secret that each of them needs is listed once. */
const FEW_TENANTS = 5;

export function checkStoreKeys({ fleet, report }: Review): void {
  const { platform } = fleet;
  for (const { path, storeKey } of storeKeysIn(platform.spec)) {
    if (!SHARED_BY_TENANTS.has(path[0]) || !storeKey.includes(TENANT_PLACEHOLDER)) continue;
    report.error({
      code: 'invalid-value',
      at: platform.at(...path),
      message: `${formatPath(['spec', ...path])} has ${TENANT_PLACEHOLDER}, but this Secret serves all tenants.`,
      fix: 'Name one key.',
    });
  }
  if (platform.spec.secretStore) return;
  const owners: (Platform | Tenant)[] = [platform, ...fleet.tenants];
  for (const owner of owners) {
    for (const { path } of storeKeysIn(owner.spec)) {
      report.error({
        code: 'no-secret-store',
        at: owner.at(...path),
        message: 'This names a key in the secret store, but the platform has none.',
        fix: 'Add "secretStore" to platform.yaml, or give the "name" of an existing Secret instead.',
      });
    }
  }
}

/** Finds every `storeKey` in a spec, at any depth. */
export function storeKeysIn(data: unknown, path: Path = []): { path: Path; storeKey: string }[] {
  if (isList(data)) return data.flatMap((item, index) => storeKeysIn(item, [...path, index]));
  if (!isMap(data)) return [];
  if (typeof data.storeKey === 'string') {
    return [{ path: [...path, 'storeKey'], storeKey: data.storeKey }];
  }
  return Object.entries(data)
    .filter(([key, value]) => typeof value === 'object' && !NOT_SETTINGS.has(key))
    .flatMap(([key, value]) => storeKeysIn(value, [...path, key]));
}

export function listTenantSecrets(review: Review, _tenant: Tenant, built: BuiltTenant): void {
  listSecrets(review, built.survey.secretNeeds, built);
}

/**
 * Tells the user which Secrets they must create, and refuses those that cannot be provided. Without
 * a tenant, the needs are the platform's.
 */
export function listSecrets(
  { fleet, selected, report }: Review,
  needs: readonly SecretNeed[],
  tenant?: BuiltTenant,
): void {
  for (const need of needs) {
    if (tenant && isMadeForTenant(need, tenant)) {
      // An extra mount asks for no keys, and may well mean the control plane's own Secret.
      if (need.keys.length === 0 && need.ref.storeKey === undefined) continue;
      report.error({
        code: 'name-collision',
        at: fleet.byName.get(tenant.name)?.atName(),
        message: `A reference names the Secret "${need.ref.name}", and the control plane of tenant "${tenant.name}" writes one of that name.`,
        fix: 'Give the reference, or the tenant, another name.',
      });
    } else if (need.ref.storeKey === undefined) {
      const place = placeOf(need, tenant, selected.length > FEW_TENANTS);
      report.notice({
        code: 'secret-needed',
        message: `Secret "${need.ref.name}" is needed ${place}${shapeOf(need)}.`,
        fix: 'Create it if it is not there, or give the reference a "storeKey".',
      });
    } else if (need.target === 'tenant' && tenant && hasNoKubeconfig(tenant)) {
      report.error({
        code: 'missing-field',
        at: fleet.byName.get(tenant.name)?.at('controlPlane', 'external'),
        message: `The store's key "${need.ref.storeKey}" is needed inside the cluster, and can only be pushed there with a kubeconfig.`,
        fix: 'Give the "name" of a Secret that you create in the cluster instead.',
      });
    }
  }
}

/** Whether the tenant's control plane writes a Secret of this name in the same place. */
function isMadeForTenant(need: SecretNeed, tenant: BuiltTenant): boolean {
  const { name } = need.ref;
  if (need.target === 'tenant' || need.namespace !== tenant.namespace) return false;
  if (runsElsewhere(tenant.spec)) return false;
  return (
    CLUSTER_API_SECRETS.some((ending) => name === `${tenant.name}-${ending}`) ||
    tenant.survey.certificateSecrets.includes(name)
  );
}

function hasNoKubeconfig({ spec }: ResolvedTenant): boolean {
  return runsElsewhere(spec) && !existingClusterOf(spec)?.kubeconfig;
}

/**
 * Says where a Secret is needed. With `manyTenants` the words name no tenant, so that the tenants'
 * notices are equal and are printed once.
 */
function placeOf(
  { target, host, namespace }: SecretNeed,
  tenant: ResolvedTenant | undefined,
  manyTenants: boolean,
): string {
  if (target === 'tenant') {
    const cluster = manyTenants ? 'each tenant that uses it' : `tenant "${tenant?.name}"`;
    return `in namespace "${namespace}" inside ${cluster}`;
  }
  const cluster = target === 'host' ? `host "${host}"` : 'the management cluster';
  if (manyTenants && namespace === tenant?.namespace) {
    return `in the namespace of each tenant that uses it, on ${cluster}`;
  }
  return `in namespace "${namespace}" on ${cluster}`;
}

/** Says in brackets what a Secret must hold, or nothing if any Secret will do. */
function shapeOf({ type, keys, fixed = {}, labels = {} }: SecretNeed): string {
  const allKeys = [...keys, ...pairsOf(fixed)];
  const labelPairs = pairsOf(labels);
  const traits: string[] = [];
  if (type) traits.push(`type ${type}`);
  if (allKeys.length > 0) traits.push(`keys ${listOf(allKeys)}`);
  if (labelPairs.length > 0) traits.push(`labels ${listOf(labelPairs)}`);
  return traits.length > 0 ? ` (${traits.join('; ')})` : '';
}

function pairsOf(map: Readonly<Record<string, string>>): string[] {
  return sortedEntries(map).map(([key, value]) => `${key}=${value}`);
}
