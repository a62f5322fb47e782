import { lastingName } from '../../config/renames.js';
import type { Host } from '../../config/schema/hosts.js';
import {
  type ApplicationSource,
  argoObject,
  type ClusterRef,
  type Destination,
  type IgnoredFields,
  type Retry,
} from '../../kubernetes/apis/argo-cd.js';
import type { Target } from '../../kubernetes/layers.js';
import type { KubeObject, Metadata } from '../../kubernetes/object.js';
import type { ChartSource } from '../addons/chart-sources.js';
import { controlPlaneOf } from '../control-plane/contract.js';
import { hostOf } from '../hosts/lookup.js';
import type { ResolvedTenant } from '../resolved.js';
import { argoClusterName } from './names.js';

export const ARGO_SECRET_TYPE = 'argocd.argoproj.io/secret-type';

// By default Argo CD deletes in the foreground (argo-cd, controller/appcontroller.go). Kubernetes
// would then delete all that a Cluster owns at once, its infrastructure before its machines. In the
// background, Cluster API deletes them in order.
const RESOURCES_FINALIZER = 'resources-finalizer.argocd.argoproj.io/background';
const SYNC_OPTIONS = ['ServerSideApply=true', 'PrunePropagationPolicy=background'];

/** Argo CD passes over a commit that changes nothing in the sources' own folders. */
const OWN_COMMITS_ONLY = { 'argocd.argoproj.io/manifest-generate-paths': '.' };
/**
 * To validate, Argo CD parses the API's OpenAPI document anew for each object, which is most of what
 * a sync costs it. Server-side apply refuses an unknown field unasked.
 */
const SERVER_VALIDATES = 'Validate=false';

export const IN_CLUSTER: ClusterRef = { server: 'https://kubernetes.default.svc' };

/**
 * Argo CD has no order between Applications: each fails until what it needs is there, and must
 * never give up.
 */
const RETRY: Retry = {
  limit: -1,
  refresh: true,
  backoff: { duration: '10s', factor: 2, maxDuration: '2m' },
};

export interface ApplicationProps {
  readonly project: string;
  readonly sources: readonly ApplicationSource[];
  /** Spares Argo CD the work that a large fleet cannot afford. It suits only sources in Git. */
  readonly isLean?: boolean;
  readonly destination: Destination;
  readonly suspended?: boolean;
  /** Whether objects that leave Git are deleted. Default: true. */
  readonly prune?: boolean;
  /** Whether deleting the Application deletes what it applied. */
  readonly cascades?: boolean;
  readonly syncOptions?: readonly string[];
  readonly ignoreDifferences?: readonly IgnoredFields[];
}

export function application(metadata: Metadata, props: ApplicationProps): KubeObject {
  const { sources, prune = true, ignoreDifferences } = props;
  const syncOptions = [...SYNC_OPTIONS, ...(props.syncOptions ?? [])];
  // Without this option, the fields are ignored only when comparing, and a sync still resets them.
  if (ignoreDifferences) syncOptions.push('RespectIgnoreDifferences=true');
  if (props.isLean) syncOptions.push(SERVER_VALIDATES);
  const ownMetadata: Metadata = {
    ...metadata,
    annotations: {
      // Otherwise defaults that the API server fills in, inside lists, count as drift.
      'argocd.argoproj.io/compare-options': 'ServerSideDiff=true',
      ...(props.isLean && OWN_COMMITS_ONLY),
    },
    finalizers: props.cascades ? [RESOURCES_FINALIZER] : undefined,
  };
  const hasOneSource = sources.length === 1;
  return argoObject('Application', ownMetadata, {
    project: props.project,
    source: hasOneSource ? sources[0] : undefined,
    sources: hasOneSource ? undefined : sources,
    destination: props.destination,
    ignoreDifferences,
    syncPolicy: {
      automated: props.suspended ? undefined : { prune, selfHeal: true },
      retry: RETRY,
      syncOptions,
    },
  });
}

export function destinationOf(tenant: ResolvedTenant, target: Target): ClusterRef {
  if (target === 'tenant') {
    return { name: controlPlaneOf(tenant).argoCluster ?? argoClusterName(tenant.name) };
  }
  const host = target === 'host' ? hostOf(tenant) : undefined;
  return host ? hostDestination(host) : IN_CLUSTER;
}

export function hostDestination(host: Host): ClusterRef {
  return { name: host.argoCluster ?? lastingName(host) };
}

/** Argo CD takes a Helm repository without a scheme for an OCI registry. */
export function argoChartUrl({ url }: ChartSource): string {
  return url.replace(/^oci:\/\//, '');
}
