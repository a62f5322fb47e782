import type { k8s } from 'cdk8s-plus-28';
import type { Taint } from '../../config/schema/nodes.js';
import type { WorkerGroup } from '../../config/schema/workers.js';
import type { WorkloadSettings } from '../../config/schema/workload.js';
import { kube, type Metadata, type Wire } from '../../kubernetes/object.js';
import type { Component } from '../component.js';
import { managedMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { canDrainWhole, mostMachines } from '../workers/capacity.js';
import { disruptionBudget, type PodProps, podTemplate } from '../workload.js';

export const SYSTEM_NAMESPACE = 'kube-system';
export const LINUX = { 'kubernetes.io/os': 'linux' };

type Toleration = NonNullable<WorkloadSettings['tolerations']>[number];

/**
 * Cluster API and a cloud controller manager lift their taints only once they have matched the node
 * with its machine, which may itself need DNS.
 */
const SYSTEM_TOLERATIONS: readonly Toleration[] = [
  { key: 'CriticalAddonsOnly', operator: 'Exists' },
  { key: 'node.cluster.x-k8s.io/uninitialized', operator: 'Exists', effect: 'NoSchedule' },
  {
    key: 'node.cloudprovider.kubernetes.io/uninitialized',
    operator: 'Exists',
    effect: 'NoSchedule',
  },
];

export interface SystemDeployment {
  /**
   * The name of the Deployment, its service account, its disruption budget and its network policy.
   */
  readonly name: string;
  readonly selector: Readonly<Record<string, string>>;
  readonly settings: WorkloadSettings & { readonly replicas: number };
  readonly pod: Wire<k8s.PodSpec>;
  readonly policy: Omit<Wire<k8s.NetworkPolicySpec>, 'podSelector'>;
}

export function addSystemDeployment(
  file: Component,
  tenant: ResolvedTenant,
  props: SystemDeployment,
): void {
  const { name, selector, settings } = props;
  const metadata = managedMetadata(name, SYSTEM_NAMESPACE);
  const pod: PodProps = {
    labels: selector,
    spread: selector,
    serviceAccountName: name,
    priorityClassName: 'system-cluster-critical',
    // The pod uses the node's resolvers, since the cluster's own DNS may not run yet.
    dnsPolicy: 'Default',
    nodeSelector: LINUX,
    tolerations: SYSTEM_TOLERATIONS,
    ...props.pod,
  };
  const spec = {
    replicas: settings.replicas,
    selector: { matchLabels: selector },
    template: podTemplate(tenant, pod, settings),
  };
  file.include(kube('ServiceAccount', metadata));
  file.include(kube('Deployment', workloadMetadata(name, selector, settings), { spec }));

  const maxUnavailable = canLoseLastNode(tenant.spec.workers, settings) ? '100%' : 1;
  const budget = disruptionBudget(metadata, selector, settings.replicas, settings, maxUnavailable);
  if (budget) file.include(budget);

  // This is a plain NetworkPolicy even for a tenant that asks for Cilium's kind, because the system
  // layer is applied before any CRD exists.
  if (tenant.spec.controlPlane.networkPolicy.type !== 'none') {
    const policy = { podSelector: { matchLabels: selector }, ...props.policy };
    file.include(kube('NetworkPolicy', metadata, { spec: policy }));
  }
}

export function workloadMetadata(
  name: string,
  selector: Metadata['labels'],
  settings: WorkloadSettings,
): Metadata {
  const { labels, annotations } = settings;
  return managedMetadata(name, SYSTEM_NAMESPACE, {
    labels: { ...labels, ...selector },
    annotations,
  });
}

/**
 * Whether Cluster API may drain every node that a system pod can run on, with no other on its way.
 * An evicted pod then stays Pending, so a budget refuses the next eviction, and Cluster API retries
 * that without limit (cluster-api, core/reconcilers/machine/drain/drain.go).
 */
export function canLoseLastNode(
  workers: readonly WorkerGroup[],
  { nodeSelector = {}, tolerations = [] }: WorkloadSettings,
): boolean {
  // A label that no group states may be on any node, as the kubelet's own are.
  const wantedLabels = Object.entries(nodeSelector).filter(([key]) =>
    workers.some(({ labels }) => labels?.[key]),
  );
  const allTolerations = [...SYSTEM_TOLERATIONS, ...tolerations];
  const letsPodsOn = (taint: Taint) =>
    taint.effect === 'PreferNoSchedule' ||
    allTolerations.some((toleration) => tolerates(toleration, taint));
  const usableGroups = workers
    .filter((group) => mostMachines(group) > 0)
    .filter(({ labels }) => wantedLabels.every(([key, value]) => labels?.[key] === value))
    .filter(({ taints = [] }) => taints.every(letsPodsOn));
  return usableGroups.every(canDrainWhole);
}

function tolerates({ key, operator, value = '', effect }: Toleration, taint: Taint): boolean {
  if (effect && effect !== taint.effect) return false;
  if (key && key !== taint.key) return false;
  return operator === 'Exists' || value === (taint.value ?? '');
}
