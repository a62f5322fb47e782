import { Construct } from 'constructs';
import { controlPlaneReplicas } from '../../../config/control-plane.js';
import type { KubeObject } from '../../../kubernetes/object.js';
import { useAddresses } from '../../addresses/owners.js';
import { Component } from '../../component.js';
import { CLUSTER_NAME_LABEL, tenantMetadata } from '../../metadata.js';
import { addMoveJobs } from '../../procedures/move/jobs.js';
import { addHandOver } from '../../procedures/resize/hand-over.js';
import { addTrustBundles } from '../../procedures/rotation/trust.js';
import type { ResolvedTenant } from '../../resolved.js';
import { apiAccessOf } from '../exposure/access.js';
import { ApiServer } from './api-server.js';
import { Certificates } from './certificates.js';
import { ControllerManager, Scheduler } from './controllers.js';
import { Etcd } from './etcd/etcd.js';
import { EtcdBackup, EtcdDefrag } from './etcd/upkeep.js';
import { CONTROL_PLANE_API } from './names.js';
import { Publisher } from './publisher/publisher.js';
import { Reloader } from './reloader.js';
import { addRestoreGates } from './restore/gates.js';
import { NodeRepair } from './restore/node-repair.js';
import { isRestoring } from './restore/state.js';
import { addUpgradeIdentity } from './upgrade-order.js';

/** A control plane made of plain pods, with what Cluster API needs in order to trust it. */
export class HostedControlPlane extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    useAddresses(this, tenant, 'endpoint', 'pod', 'service');
    new Certificates(this, tenant);
    new Etcd(this, tenant);
    new ApiServer(this, tenant);
    new ControllerManager(this, tenant);
    new Scheduler(this, tenant);
    new Reloader(this, tenant);

    const { backup, defrag } = tenant.spec.controlPlane.etcd;
    if (defrag.enabled) new EtcdDefrag(this, tenant);
    if (backup?.enabled) new EtcdBackup(this, tenant, backup);
    addRestoreGates(this, tenant);
    if (isRestoring(tenant)) new NodeRepair(this, tenant);
    addUpgradeIdentity(this, tenant);
    addMoveJobs(this, tenant);
    addHandOver(this, tenant);
    addTrustBundles(this, tenant);

    // It is guarded because Cluster API must be the one to delete it, after the machines.
    const file = new Component(this, 'cluster', 'control-plane');
    file.include(controlPlaneObject(tenant), { guarded: true });
    new Publisher(this, tenant);
  }
}

/** What the Cluster's `controlPlaneRef` names. The publisher writes its status. */
function controlPlaneObject(tenant: ResolvedTenant): KubeObject {
  const { group, version, kind } = CONTROL_PLANE_API;
  return {
    apiVersion: `${group}/${version}`,
    kind,
    metadata: tenantMetadata(tenant, tenant.name, {
      labels: { [CLUSTER_NAME_LABEL]: tenant.name },
    }),
    spec: {
      version: tenant.spec.version,
      replicas: controlPlaneReplicas(tenant.spec),
      controlPlaneEndpoint: apiAccessOf(tenant).endpoint,
    },
  };
}
