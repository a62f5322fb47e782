import type { k8s } from 'cdk8s-plus-28';
import type { WorkloadSettings } from '../../../config/schema/workload.js';
import { kube, type Metadata, type Wire } from '../../../kubernetes/object.js';
import type { Component } from '../../component.js';
import type { Container } from '../../container.js';
import { tenantMetadata } from '../../metadata.js';
import type { ResolvedTenant } from '../../resolved.js';
import { disruptionBudget, podTemplate, settingsOver } from '../../workload.js';
import { apiAccessOf, httpsUrl } from '../exposure/access.js';
import { type Mount, secretUses, volumes } from './mounts.js';
import {
  apiServiceName,
  type HostedComponent,
  nameOf,
  PRIORITY_CLASS,
  podLabels,
  serviceHost,
  VERSION_LABEL,
} from './names.js';

/** The settings of the API server, the controller manager or the scheduler, laid over `common`. */
export function kubernetesSettings(
  tenant: ResolvedTenant,
  own: WorkloadSettings,
): WorkloadSettings {
  return settingsOver(tenant.spec.controlPlane.common, own);
}

/** The settings of any other component or Job, which would not understand the flags in `common`. */
export function settingsOf(tenant: ResolvedTenant, own: WorkloadSettings): WorkloadSettings {
  return { ...kubernetesSettings(tenant, own), extraArgs: own.extraArgs };
}

export function workloadMetadata(
  tenant: ResolvedTenant,
  component: HostedComponent,
  settings: WorkloadSettings,
): Metadata {
  const labels = { ...settings.labels, ...podLabels(tenant, component) };
  return tenantMetadata(tenant, nameOf(tenant, component), {
    labels,
    annotations: settings.annotations,
  });
}

/** The URL of the tenant's API within the cluster that runs its pods. */
export function apiServiceUrl(tenant: ResolvedTenant): string {
  return httpsUrl({
    host: serviceHost(tenant, apiServiceName(tenant)),
    port: apiAccessOf(tenant).advertised.port,
  });
}

export function tcpPort(name: string, containerPort: number): Wire<k8s.ContainerPort> {
  return { name, containerPort, protocol: 'TCP' };
}

/**
 * These probes are quick to call a pod ready, and slow to kill one: a restart rarely helps a busy
 * control plane.
 */
export function probes(
  port: string,
  scheme: 'HTTP' | 'HTTPS',
  livePath: string,
  readyPath = livePath,
) {
  const probe = (path: string, periodSeconds: number, failureThreshold: number) => ({
    httpGet: { path, port, scheme },
    periodSeconds,
    failureThreshold,
    timeoutSeconds: 10,
  });
  return {
    startupProbe: probe(livePath, 2, 300),
    livenessProbe: probe(livePath, 10, 8),
    readinessProbe: probe(readyPath, 2, 3),
  };
}

export interface DeploymentProps {
  readonly component: HostedComponent;
  readonly replicas: number;
  readonly settings: WorkloadSettings;
  readonly serviceAccountName?: string;
  readonly automountServiceAccountToken?: boolean;
  readonly initContainers?: readonly Container[];
  readonly containers: readonly Container[];
  readonly mounts: readonly Mount[];
  readonly terminationGracePeriodSeconds?: number;
  /** Labels for the pods, besides those of the selector. */
  readonly moreLabels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  /** In a rollout, the old pods stop without waiting for the new ones. */
  readonly stopsAtOnce?: boolean;
}

/** Adds a component's Deployment, and its disruption budget if it has one. */
export function addDeployment(
  file: Component,
  tenant: ResolvedTenant,
  props: DeploymentProps,
): void {
  const { component, replicas, settings, mounts, moreLabels, stopsAtOnce, ...pod } = props;
  const labels = podLabels(tenant, component);
  const metadata = workloadMetadata(tenant, component, settings);
  const template = podTemplate(
    tenant,
    {
      ...pod,
      labels: { ...labels, ...moreLabels },
      spread: labels,
      priorityClassName: PRIORITY_CLASS,
      volumes: volumes(mounts),
    },
    settings,
  );
  // The publisher waits for this label rather than for the image, which a patch or an admission
  // webhook may rewrite.
  const versioned = {
    ...metadata,
    labels: { ...metadata.labels, [VERSION_LABEL]: tenant.spec.version },
  };
  const spec = {
    replicas,
    revisionHistoryLimit: 2,
    selector: { matchLabels: labels },
    strategy: {
      type: 'RollingUpdate',
      rollingUpdate: { maxSurge: 1, maxUnavailable: maxUnavailable(props) },
    },
    template,
  };
  file.include(kube('Deployment', versioned, { spec }), { secrets: secretUses(mounts) });
  const budget = disruptionBudget(
    tenantMetadata(tenant, metadata.name),
    labels,
    replicas,
    settings,
  );
  if (budget) file.include(budget);
}

function maxUnavailable({ settings, replicas, stopsAtOnce }: DeploymentProps): number | string {
  if (stopsAtOnce) return '100%';
  const { affinity, topologySpread = [] } = settings;
  const mustAvoidPeers =
    affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution !== undefined;
  const mustSpread = topologySpread.some((each) => each.whenUnsatisfiable === 'DoNotSchedule');
  // Under either constraint a new pod may find no node until an old one has made room.
  return (mustAvoidPeers || mustSpread) && replicas > 1 ? 1 : 0;
}
