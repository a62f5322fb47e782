import { unlessEmpty } from '../../common/data.js';
import type { PlatformSpec } from '../../config/schema/platform.js';
import { TENANT_PLACEHOLDER } from '../../config/schema/secret-ref.js';
import { controlPlaneOf } from '../../constructs/control-plane/contract.js';
import { managedMetadata, tenantMetadata } from '../../constructs/metadata.js';
import type { ResolvedTenant } from '../../constructs/resolved.js';
import { externalSecretsObject } from '../../kubernetes/apis/external-secrets.js';
import type { BuiltObject, Folder, SecretNeed } from '../../kubernetes/built.js';
import type { KubeObject, Metadata } from '../../kubernetes/object.js';
import { secretNeeds } from './needs.js';

// A tenant cluster runs no External Secrets and has no access to the store. So a Secret that it
// needs is fetched into its namespace on the management cluster, and pushed from there with its
// kubeconfig.

/** The objects that bring a tenant's Secrets from the store to where they are used. */
export function tenantExternalSecrets(
  objects: readonly BuiltObject[],
  tenant: ResolvedTenant,
): BuiltObject[] {
  const needs = storedNeeds(objects, tenant);
  const pushed = needs.filter(({ target }) => target === 'tenant');
  const namespaces = [...new Set(pushed.map(({ namespace }) => namespace))];
  return [
    ...needs.map((need) => fetchedSecret(tenant, need)),
    ...namespaces.map((namespace) => inFolder('addons', tenantStore(tenant, namespace))),
    ...pushed.map((need) => inFolder('addons', pushSecret(tenant, need))),
  ];
}

function fetchedSecret(tenant: ResolvedTenant, need: SecretNeed): BuiltObject {
  const metadata =
    need.target === 'tenant'
      ? tenantMetadata(tenant, stagingName(need))
      : { ...tenantMetadata(tenant, need.ref.name), namespace: need.namespace };
  const folder = need.target === 'host' ? 'host-namespace' : 'namespace';
  return inFolder(folder, externalSecret(tenant.platform, metadata, need, tenant.name));
}

export function platformExternalSecrets(
  objects: readonly BuiltObject[],
  platform: PlatformSpec,
): BuiltObject[] {
  return storedNeeds(objects).map((need) => {
    const folder: Folder = need.host ? `hosts/${need.host}` : 'platform';
    const metadata = managedMetadata(need.ref.name, need.namespace);
    return inFolder(folder, externalSecret(platform, metadata, need));
  });
}

function storedNeeds(objects: readonly BuiltObject[], tenant?: ResolvedTenant): SecretNeed[] {
  return secretNeeds(objects, tenant).filter(({ ref }) => ref.storeKey !== undefined);
}

/** The underscore keeps the file apart from an addon's. */
function inFolder(folder: Folder, object: KubeObject): BuiltObject {
  return { folder, component: folder === 'addons' ? '_secrets' : 'secrets', object };
}

function externalSecret(
  { secretStore }: PlatformSpec,
  metadata: Metadata,
  need: SecretNeed,
  tenant = '',
): KubeObject {
  const { ref, type, labels, fixed } = need;
  return externalSecretsObject('ExternalSecret', metadata, {
    secretStoreRef: { kind: 'ClusterSecretStore', name: secretStore?.name },
    refreshInterval: secretStore?.refreshInterval,
    dataFrom: [{ extract: { key: ref.storeKey?.replaceAll(TENANT_PLACEHOLDER, tenant) } }],
    target: {
      name: metadata.name,
      // Under both policies that we offer, the Secret outlives this object. Machines that are being
      // deleted still need their provider's credentials.
      creationPolicy: secretStore?.creationPolicy,
      // Without a template the Secret would get this object's labels, and the GitOps tool would
      // claim it (external-secrets, `setMetadata` in
      // pkg/controllers/externalsecret/externalsecret_controller_template.go).
      template: {
        mergePolicy: 'Merge',
        type,
        metadata: { labels: { ...metadata.labels, ...labels } },
        data: unlessEmpty(fixed),
      },
    },
  });
}

/** The name that a Secret has on the management cluster, on its way into the tenant. */
function stagingName({ namespace, ref }: SecretNeed): string {
  return `for.${namespace}.${ref.name}`;
}

function storeName(namespace: string): string {
  return `tenant.${namespace}`;
}

/** A store that stands for one namespace inside the tenant, for a PushSecret to write to. */
function tenantStore(tenant: ResolvedTenant, remoteNamespace: string): KubeObject {
  const { name, key } = controlPlaneOf(tenant).kubeconfig;
  return externalSecretsObject('SecretStore', tenantMetadata(tenant, storeName(remoteNamespace)), {
    provider: { kubernetes: { remoteNamespace, authRef: { name, key } } },
  });
}

function pushSecret(tenant: ResolvedTenant, need: SecretNeed): KubeObject {
  return externalSecretsObject('PushSecret', tenantMetadata(tenant, stagingName(need)), {
    secretStoreRefs: [{ kind: 'SecretStore', name: storeName(need.namespace) }],
    refreshInterval: tenant.platform.secretStore?.refreshInterval,
    selector: { secret: { name: stagingName(need) } },
    data: [{ match: { remoteRef: { remoteKey: need.ref.name } } }],
  });
}
