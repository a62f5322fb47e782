import { unlessEmpty } from '../../../common/data.js';
import type { Etcdadm } from '../../../config/schema/control-plane-types/kubeadm.js';
import type { ObjectRef } from '../../../kubernetes/apis/cluster-api.js';
import type { Component } from '../../component.js';
import { infrastructureOf } from '../../providers/registry.js';
import type { ResolvedTenant } from '../../resolved.js';
import { escapeJinja, timeAndLogin } from '../../workers/cloud-init.js';
import { clusterMetadata } from '../../workers/cluster.js';
import { addMachineTemplate } from '../../workers/machine-template.js';
import { SLOTS } from './slots.js';

/**
 * Adds etcd on machines of its own. They take none of the tenant's `nodes`: a change to those would
 * otherwise replace etcd's machines and the control plane's at once, which is refused.
 */
export function addEtcdadmCluster(
  file: Component,
  tenant: ResolvedTenant,
  ref: ObjectRef,
  settings: Etcdadm,
): void {
  const { machine, replicas, ...inputs } = settings;
  const { version, releaseURL, preEtcdadmCommands = [] } = inputs;
  const { kind, name } = addMachineTemplate(file, tenant, {
    slot: SLOTS.etcd.machine,
    name: ref.name,
    machine,
    version: tenant.spec.version,
  });
  // An EtcdadmCluster names its template's API version, which only the provider's object tells.
  const template = file.builtObjects.find(({ object }) => object.kind === kind);
  const apiVersion = template?.object.apiVersion;
  const { commands = [] } = infrastructureOf(tenant).provider.node ?? {};
  file.include(
    {
      apiVersion: `${ref.apiGroup}/v1beta1`,
      kind: ref.kind,
      metadata: clusterMetadata(tenant, ref.name),
      spec: {
        replicas,
        infrastructureTemplate: { apiVersion, kind, name, namespace: tenant.namespace },
        etcdadmConfigSpec: {
          format: 'cloud-config',
          etcdadmBuiltin: true,
          cloudInitConfig: { version, etcdReleaseURL: releaseURL, installDir: '/usr/bin' },
          preEtcdadmCommands: unlessEmpty([...commands, ...preEtcdadmCommands.map(escapeJinja)]),
          ...timeAndLogin(inputs),
        },
      },
    },
    {
      guarded: true,
      stamped: true,
      references: [{ kind, path: ['spec', 'infrastructureTemplate', 'name'] }],
      // The count is an input because new members mean new endpoints, and so new control plane
      // machines.
      template: {
        slot: SLOTS.etcd.config,
        inputs: { ...inputs, replicas },
        inline: ['spec', 'etcdadmConfigSpec'],
      },
    },
  );
}
