import type { k8s } from 'cdk8s-plus-28';
import type { WorkloadSettings } from '../../../config/schema/workload.js';
import type { SecretUse } from '../../../kubernetes/built.js';
import { type KubeObject, kube, type Wire } from '../../../kubernetes/object.js';
import { grant, type PolicyRule, serviceAccount } from '../../../kubernetes/rbac.js';
import type { Component } from '../../component.js';
import type { Container } from '../../container.js';
import { inTurn } from '../../kubectl.js';
import { tenantMetadata } from '../../metadata.js';
import type { ResolvedTenant } from '../../resolved.js';
import { type PodTemplate, podTemplate } from '../../workload.js';
import { type Mount, volumes } from './mounts.js';
import { type HostedComponent, nameOf, podLabels } from './names.js';
import { workloadMetadata } from './pods.js';
import { HOUR } from './schedule.js';

/** The largest number of retries that a Job takes. */
const FOR_EVER = 2 ** 31 - 1;

/** How long writing or reading a backup may take, in seconds. */
export const TRANSFER_DEADLINE = 2 * HOUR;

/** Containers that run one after another. Each attempt gets a new pod, with empty volumes. */
export interface Task {
  readonly component: HostedComponent;
  readonly settings: WorkloadSettings;
  readonly steps: readonly Container[];
  readonly volumes: readonly Wire<k8s.Volume>[];
  readonly annotations?: Readonly<Record<string, string>>;
  /** The account that `addIdentity` made, for a task that calls the API. */
  readonly serviceAccountName?: string;
}

/** A container, and what its pod must provide. */
export interface Step {
  readonly container: Container;
  readonly mounts: readonly Mount[];
}

export function podOf(steps: readonly Step[]): Pick<Task, 'steps' | 'volumes'> {
  return {
    steps: steps.map((step) => step.container),
    volumes: volumes(steps.flatMap((step) => step.mounts)),
  };
}

/**
 * A Job that never gives up, because no GitOps tool runs a failed Job again. Add it with a hashed
 * name, since Kubernetes refuses changes to its pod.
 */
export function job(tenant: ResolvedTenant, task: Task): KubeObject {
  return kube('Job', workloadMetadata(tenant, task.component, task.settings), {
    spec: { backoffLimit: FOR_EVER, template: taskPod(tenant, task) },
  });
}

/**
 * A Job of the `keys` layer, which the control plane's layer waits for. Argo CD reads a corrected
 * commit only after a sync has failed (`retry.refresh` in its controller/appcontroller.go). So there
 * a gate gives up, and the next sync makes it again.
 */
export function gateJob(tenant: ResolvedTenant, task: Task): KubeObject {
  if (tenant.platform.gitops.engine !== 'argocd') return job(tenant, task);
  return kube('Job', workloadMetadata(tenant, task.component, task.settings), {
    spec: {
      backoffLimit: 1,
      // The deadline ends a pod that never starts, as when its Secret or its image is misnamed.
      activeDeadlineSeconds: TRANSFER_DEADLINE,
      template: taskPod(tenant, task),
    },
  });
}

/** Adds a gate that must succeed before the control plane's layer loses any object. */
export function addCheck(
  file: Component,
  tenant: ResolvedTenant,
  task: Task,
  secrets?: readonly SecretUse[],
): void {
  // Argo CD runs this as a hook. It replaces a hook of the same name, but never prunes an old one
  // of another name.
  const hashedName = tenant.platform.gitops.engine !== 'argocd';
  file.include(gateJob(tenant, task), { hashedName, precondition: true, secrets });
}

export function cronJob(
  tenant: ResolvedTenant,
  task: Task,
  schedule: string,
  activeDeadlineSeconds: number,
): KubeObject {
  const metadata = workloadMetadata(tenant, task.component, task.settings);
  return kube('CronJob', metadata, {
    spec: {
      schedule,
      timeZone: 'Etc/UTC',
      concurrencyPolicy: 'Forbid',
      successfulJobsHistoryLimit: 1,
      failedJobsHistoryLimit: 1,
      jobTemplate: {
        metadata: { labels: podLabels(tenant, task.component) },
        spec: { backoffLimit: 2, activeDeadlineSeconds, template: taskPod(tenant, task) },
      },
    },
  });
}

export function taskPod(
  tenant: ResolvedTenant,
  { component, settings, steps, ...pod }: Task,
): PodTemplate {
  const labels = podLabels(tenant, component);
  return podTemplate(
    tenant,
    { ...pod, ...inTurn(steps), labels, restartPolicy: 'Never' },
    settings,
  );
}

/** Adds a service account that may do only this in the tenant's namespace. Returns its name. */
export function addIdentity(
  file: Component,
  tenant: ResolvedTenant,
  component: HostedComponent,
  rules: PolicyRule[],
): string {
  const metadata = tenantMetadata(tenant, nameOf(tenant, component));
  file.include(kube('ServiceAccount', metadata));
  file.addAll(grant(metadata, rules, serviceAccount(metadata)));
  return metadata.name;
}
