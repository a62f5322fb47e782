import { Construct } from 'constructs';
import { unlessEmpty } from '../../common/data.js';
import { secondsOf } from '../../config/schema/common.js';
import type { WorkerGroup } from '../../config/schema/workers.js';
import { minorOf } from '../../config/versions.js';
import {
  BOOTSTRAP_GROUP,
  clusterApiObject,
  type ObjectRef,
  type RolloutStrategy,
} from '../../kubernetes/apis/cluster-api.js';
import type { KubeObject } from '../../kubernetes/object.js';
import { rolloutAfter } from '../../ledger/one-time-actions.js';
import { Component } from '../component.js';
import { CLUSTER_NAME_LABEL } from '../metadata.js';
import { machineSize, statedMachine } from '../providers/machine.js';
import { infrastructureOf } from '../providers/registry.js';
import type { ResolvedTenant } from '../resolved.js';
import { autoscalingAnnotations } from './autoscaler.js';
import { nodeBootstrap } from './bootstrap.js';
import { fewestMachines } from './capacity.js';
import { clusterMetadata } from './cluster.js';
import { healthCheck } from './health-check.js';
import { addMachineTemplate } from './machine-template.js';
import { machineLabels } from './node-labels.js';

/**
 * Without this, Cluster API makes no machine for a group on an older minor than the control plane,
 * so the group can neither grow nor heal (cluster-api,
 * core/reconcilers/machineset/machineset_preflight.go).
 */
const ALLOW_OLDER_MINOR = {
  'machineset.cluster.x-k8s.io/skip-preflight-checks': 'KubeadmVersionSkew',
};

/**
 * The name of a group's MachineDeployment and health check, and the stem of its templates' names.
 */
export function deploymentName(tenant: string, group: string): string {
  return `${tenant}-${group}`;
}

/** Where the ledger keeps a group's machine template. */
export function machineSlot(group: string): string {
  return `workers/${group}/machine`;
}

export function deploymentSelector(tenant: string, group: string): Record<string, string> {
  return {
    [CLUSTER_NAME_LABEL]: tenant,
    'cluster.x-k8s.io/deployment-name': deploymentName(tenant, group),
  };
}

/** Where a MachineDeployment names its templates. Sealing writes their hashed names there. */
const CONFIG_NAME = ['spec', 'template', 'spec', 'bootstrap', 'configRef', 'name'];
const INFRASTRUCTURE_NAME = ['spec', 'template', 'spec', 'infrastructureRef', 'name'];

/** One worker group: a MachineDeployment, its two templates and its health check. */
export class MachineGroup extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant, group: WorkerGroup) {
    super(scope, id);
    const name = deploymentName(tenant.name, group.name);
    const file = new Component(this, 'workers', group.name);
    const configRef = addConfigTemplate(file, tenant, group);
    const infrastructureRef = addMachineTemplate(file, tenant, {
      slot: machineSlot(group.name),
      name,
      machine: group.machine,
      version: group.version ?? tenant.spec.version,
    });
    file.include(machineDeployment(tenant, group, configRef, infrastructureRef), {
      references: [
        { kind: configRef.kind, path: CONFIG_NAME },
        { kind: infrastructureRef.kind, path: INFRASTRUCTURE_NAME },
      ],
    });
    if (group.healthCheck.enabled) {
      const matchLabels = deploymentSelector(tenant.name, group.name);
      const machines = fewestMachines(group);
      file.include(healthCheck(tenant, { ...group.healthCheck, name, matchLabels, machines }));
    }
  }
}

function machineDeployment(
  tenant: ResolvedTenant,
  group: WorkerGroup,
  configRef: ObjectRef,
  infrastructureRef: ObjectRef,
): KubeObject {
  const { rollout, version = tenant.spec.version } = group;
  const { deleteOrder, minReady, drainTimeout } = rollout;
  const name = deploymentName(tenant.name, group.name);
  const matchLabels = deploymentSelector(tenant.name, group.name);
  const isBehind = minorOf(version) < minorOf(tenant.spec.version);
  const configured = infrastructureOf(tenant);
  const { gpus } = statedMachine(configured, group.machine);
  const annotations = unlessEmpty({
    ...autoscalingAnnotations(group, machineSize(configured, group.machine), gpus),
    ...(isBehind && ALLOW_OLDER_MINOR),
  });
  return clusterApiObject('MachineDeployment', clusterMetadata(tenant, name, annotations), {
    clusterName: tenant.name,
    // With a count here, every sync would undo the autoscaler's work.
    replicas: group.autoscale ? undefined : fewestMachines(group),
    selector: { matchLabels },
    rollout: {
      after: rolloutAfter(tenant.spec, tenant.record, group.name),
      strategy: strategyOf(rollout),
    },
    deletion: deleteOrder && { order: deleteOrder },
    template: {
      metadata: { labels: { ...machineLabels(group.labels), ...matchLabels } },
      spec: {
        clusterName: tenant.name,
        version,
        bootstrap: { configRef },
        infrastructureRef,
        failureDomain: group.zone,
        minReadySeconds: minReady ? secondsOf(minReady) : undefined,
        deletion: drainTimeout ? { nodeDrainTimeoutSeconds: secondsOf(drainTimeout) } : undefined,
      },
    },
  });
}

function addConfigTemplate(file: Component, tenant: ResolvedTenant, group: WorkerGroup): ObjectRef {
  const { inputs, secrets, cloudInit, join } = nodeBootstrap(tenant, group);
  const kind = 'KubeadmConfigTemplate';
  const name = deploymentName(tenant.name, group.name);
  const object = clusterApiObject(kind, clusterMetadata(tenant, name), {
    template: { spec: { ...cloudInit, joinConfiguration: join } },
  });
  file.include(object, { template: { slot: `workers/${group.name}/bootstrap`, inputs }, secrets });
  return { apiGroup: BOOTSTRAP_GROUP, kind, name };
}

function strategyOf({
  strategy,
  maxSurge,
  maxUnavailable,
}: WorkerGroup['rollout']): RolloutStrategy {
  return {
    type: strategy,
    rollingUpdate: strategy === 'RollingUpdate' ? { maxSurge, maxUnavailable } : undefined,
  };
}
