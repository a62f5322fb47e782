import { Construct } from 'constructs';
import { unlessEmpty } from '../../../common/data.js';
import { controlPlaneReplicas } from '../../../config/control-plane.js';
import { secondsOf } from '../../../config/schema/common.js';
import { clusterApiObject } from '../../../kubernetes/apis/cluster-api.js';
import { Component } from '../../component.js';
import type { ResolvedTenant } from '../../resolved.js';
import { clusterMetadata } from '../../workers/cluster.js';
import { healthCheck } from '../../workers/health-check.js';
import { addMachineTemplate } from '../../workers/machine-template.js';
import { machineLabels } from '../../workers/node-labels.js';
import { controlPlaneOf } from '../contract.js';
import { kubeadmConfig } from './config.js';
import { addEtcdadmCluster } from './etcdadm.js';
import { SLOTS } from './slots.js';

const SKIP_KUBE_PROXY = { 'controlplane.cluster.x-k8s.io/skip-kube-proxy': '' };

/** With etcdadm, EKS Anywhere's Cluster API replaces our placeholder in this field. */
const ETCD_ENDPOINTS = '/spec/kubeadmConfigSpec/clusterConfiguration/etcd/external/endpoints';

/** A control plane on machines, which Cluster API makes, upgrades and heals. */
export class KubeadmControlPlane extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    const { spec } = tenant;
    const { ref, etcdRef } = controlPlaneOf(tenant);
    const { kubeadm } = spec.controlPlane;
    const { machine, labels, rollout, kubeVip, etcd } = kubeadm;
    const { config, inputs, secrets } = kubeadmConfig(tenant);
    const replicas = controlPlaneReplicas(spec);
    const name = `${tenant.name}-control-plane`;
    const file = new Component(this, 'cluster', 'control-plane');

    const infrastructureRef = addMachineTemplate(file, tenant, {
      slot: SLOTS.controlPlane.machine,
      name,
      machine,
      version: spec.version,
      virtualAddress: kubeVip.enabled ? tenant.addresses.endpoint : undefined,
    });
    const annotations = spec.system.kubeProxy.enabled ? undefined : SKIP_KUBE_PROXY;
    const syncedLabels = unlessEmpty(machineLabels(labels));
    file.include(
      clusterApiObject('KubeadmControlPlane', clusterMetadata(tenant, ref.name, annotations), {
        replicas,
        version: spec.version,
        rollout: {
          before: { certificatesExpiryDays: rollout.certificatesExpiryDays },
          strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: rollout.maxSurge } },
        },
        machineTemplate: {
          metadata: syncedLabels && { labels: syncedLabels },
          spec: {
            infrastructureRef,
            deletion: rollout.drainTimeout
              ? { nodeDrainTimeoutSeconds: secondsOf(rollout.drainTimeout) }
              : undefined,
          },
        },
        kubeadmConfigSpec: config,
      }),
      {
        guarded: true,
        stamped: true,
        ceded: etcd.etcdadm && [ETCD_ENDPOINTS],
        secrets,
        references: [
          {
            kind: infrastructureRef.kind,
            path: ['spec', 'machineTemplate', 'spec', 'infrastructureRef', 'name'],
          },
        ],
        template: {
          slot: SLOTS.controlPlane.config,
          inputs,
          inline: ['spec', 'kubeadmConfigSpec'],
        },
      },
    );
    if (kubeadm.healthCheck.enabled) {
      const props = {
        ...kubeadm.healthCheck,
        name,
        machines: replicas,
        matchLabels: { 'cluster.x-k8s.io/control-plane': '' },
        // The control plane's own controller refuses any repair that would cost etcd its quorum.
        maxUnhealthy: kubeadm.healthCheck.maxUnhealthy ?? '100%',
      };
      file.include(healthCheck(tenant, props));
    }

    if (etcdRef && etcd.etcdadm) {
      addEtcdadmCluster(new Component(this, 'cluster', 'etcd'), tenant, etcdRef, etcd.etcdadm);
    }
  }
}
