import { unlessEmpty, valueAt } from '../common/data.js';
import { lastingName } from '../config/renames.js';
import type { Host } from '../config/schema/hosts.js';
import type { PlatformSpec } from '../config/schema/platform.js';
import { isOci, sharedSources } from '../constructs/addons/chart-sources.js';
import {
  type ApplicationProps,
  ARGO_SECRET_TYPE,
  application,
  argoChartUrl,
  destinationOf,
  hostDestination,
  IN_CLUSTER,
} from '../constructs/delivery/argo.js';
import {
  gitopsNamespace,
  hostSyncName,
  layerSyncName,
  PLATFORM_SYNC_NAME,
  projectName,
  ROOT_NAME,
  rootSyncName,
  syncMetadata,
} from '../constructs/delivery/names.js';
import { hostKubeconfigUses } from '../constructs/delivery/secret-uses.js';
import { hostFolder } from '../constructs/hosts/lookup.js';
import { managedMetadata } from '../constructs/metadata.js';
import type { ResolvedTenant } from '../constructs/resolved.js';
import {
  type AppProjectSpec,
  argoObject,
  type ClusterRef,
  type Destination,
  type GitSource,
} from '../kubernetes/apis/argo-cd.js';
import type { SecretUse } from '../kubernetes/built.js';
import { LAYERS, type LayerName } from '../kubernetes/layers.js';
import type { KubeObject, Metadata } from '../kubernetes/object.js';
import { argoAnnotations } from './argo-annotations.js';
import {
  type Contents,
  cededFields,
  type Engine,
  layerPath,
  publishedPath,
  syncObject,
} from './engine.js';
import { partitionFolder, rootFolder } from './layout.js';
import { syncModeOf } from './sync-mode.js';

const REPOSITORY_LABEL = { [ARGO_SECRET_TYPE]: 'repository' };

export const argo: Engine = {
  annotations: argoAnnotations,

  tenantSync(tenant, contents) {
    const layers = [...contents.keys()].filter((layer) => !LAYERS[layer].gates);
    return [
      syncObject(tenantProject(tenant, contents)),
      ...layers.map((layer) => syncObject(layerApplication(tenant, layer, contents))),
    ];
  },

  platformSync(platform, hosts) {
    const secrets = [...gitSecrets(platform), ...chartSecrets(platform)];
    const management = platformApplication(platform, PLATFORM_SYNC_NAME, 'platform', IN_CLUSTER);
    return [
      syncObject(platformProject(platform), { guarded: true, secrets }),
      syncObject(management, { secrets: hostKubeconfigUses(platform) }),
      ...hosts.map((host) => syncObject(hostApplication(platform, host))),
    ];
  },

  partitionSync: (platform, partition, metadata) =>
    ownApplication(platform, metadata, `${partitionFolder(partition)}/sync`, IN_CLUSTER),

  root(platform) {
    const folder = rootFolder(platform.gitops.partitions);
    return [
      syncObject(platformProject(platform), { guarded: true, secrets: gitSecrets(platform) }),
      syncObject(platformApplication(platform, rootSyncName(platform), folder, IN_CLUSTER)),
    ];
  },
};

/**
 * Sync waves wait for each other only within one Application. So a layer that gates another has no
 * Application of its own, and is a further source of the gated layer's.
 */
function layerApplication(
  tenant: ResolvedTenant,
  layer: LayerName,
  contents: Contents,
): KubeObject {
  const { target } = LAYERS[layer];
  const { suspended, cascades } = syncModeOf(tenant, layer);
  const layers = [...contents.keys()].filter(
    (other) => other === layer || LAYERS[other].gates === layer,
  );
  return application(syncMetadata(tenant, layerSyncName(tenant, layer)), {
    // An Application cannot delete what it applied once its project is gone. A retiring tenant's
    // project leaves Git in the same commit as its Applications, so they move to the platform's.
    project: cascades ? ROOT_NAME : projectName(tenant.name),
    ...fromGit(
      tenant.platform,
      layers.map((part) => layerPath(tenant, part)),
    ),
    destination: {
      ...destinationOf(tenant, target),
      namespace: target === 'tenant' ? 'kube-system' : tenant.namespace,
    },
    suspended,
    prune: !tenant.spec.paused,
    ignoreDifferences: unlessEmpty(cededFields(contents.get(layer))),
    cascades,
  });
}

/** Confines the tenant's Applications to its own clusters and sources. */
function tenantProject(tenant: ResolvedTenant, contents: Contents): KubeObject {
  const addons = contents.get('addons') ?? [];
  const chartRepositories = addons
    .map(({ object }) => valueAt(object, ['spec', 'source', 'repoURL']))
    .filter((url) => typeof url === 'string');
  return project(
    syncMetadata(tenant, projectName(tenant.name)),
    [tenant.platform.gitops.url, ...chartRepositories],
    [IN_CLUSTER, destinationOf(tenant, 'host'), destinationOf(tenant, 'tenant')],
  );
}

function platformProject(platform: PlatformSpec): KubeObject {
  const metadata = managedMetadata(ROOT_NAME, gitopsNamespace(platform));
  return project(
    metadata,
    [platform.gitops.url],
    [IN_CLUSTER, ...platform.hosts.map(hostDestination)],
  );
}

function project(
  metadata: Metadata,
  repositories: AppProjectSpec['sourceRepos'],
  clusters: readonly ClusterRef[],
): KubeObject {
  const distinctClusters = new Map(clusters.map((cluster) => [JSON.stringify(cluster), cluster]));
  return argoObject('AppProject', metadata, {
    sourceRepos: [...new Set(repositories)],
    // Every namespace is allowed, because Argo CD cannot prune from one that has left this list.
    destinations: [...distinctClusters.values()].map(
      (cluster): Destination => ({ ...cluster, namespace: '*' }),
    ),
    clusterResourceWhitelist: [{ group: '*', kind: '*' }],
  });
}

function hostApplication(platform: PlatformSpec, host: Host): KubeObject {
  const name = hostSyncName(lastingName(host));
  return platformApplication(platform, name, hostFolder(host), hostDestination(host));
}

function platformApplication(
  platform: PlatformSpec,
  name: string,
  folder: string,
  cluster: ClusterRef,
): KubeObject {
  return ownApplication(
    platform,
    managedMetadata(name, gitopsNamespace(platform)),
    folder,
    cluster,
  );
}

/** An Application in the platform's project. */
function ownApplication(
  platform: PlatformSpec,
  metadata: Metadata,
  folder: string,
  cluster: ClusterRef,
): KubeObject {
  const namespace = gitopsNamespace(platform);
  return application(metadata, {
    project: ROOT_NAME,
    ...fromGit(platform, [publishedPath(platform, folder)]),
    destination: { ...cluster, namespace },
  });
}

/** What makes an Application read these paths of the published branch. */
export function fromGit(
  { gitops }: PlatformSpec,
  paths: readonly string[],
): Pick<ApplicationProps, 'sources' | 'isLean'> {
  return {
    sources: paths.map(
      (path): GitSource => ({ repoURL: gitops.url, targetRevision: gitops.branch, path }),
    ),
    isLean: gitops.partitions !== undefined,
  };
}

/** Argo CD finds credentials by their label and URL, not by name. */
function gitSecrets(platform: PlatformSpec): SecretUse[] {
  const { credentials, url = '' } = platform.gitops;
  if (!credentials) return [];
  const keys = /^https?:/.test(url) ? ['username', 'password'] : ['sshPrivateKey'];
  return [{ ref: credentials, keys, labels: REPOSITORY_LABEL, fixed: { type: 'git', url } }];
}

function chartSecrets(platform: PlatformSpec): SecretUse[] {
  return sharedSources(platform).flatMap((source): SecretUse[] => {
    const { credentials } = source;
    if (!credentials) return [];
    const fixed = {
      type: 'helm',
      name: source.sharedAs,
      url: argoChartUrl(source),
      enableOCI: String(isOci(source)),
    };
    return [{ ref: credentials, keys: ['username', 'password'], labels: REPOSITORY_LABEL, fixed }];
  });
}
