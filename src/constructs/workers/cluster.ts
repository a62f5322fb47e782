import { Construct } from 'constructs';
import { runsOnMachines } from '../../config/control-plane.js';
import { clusterApiObject, type ObjectRef } from '../../kubernetes/apis/cluster-api.js';
import { BLOCK_MOVE } from '../../kubernetes/guards.js';
import type { KubeObject, Metadata } from '../../kubernetes/object.js';
import { Component } from '../component.js';
import { controlPlaneOf } from '../control-plane/contract.js';
import { apiAccessOf } from '../control-plane/exposure/access.js';
import { CLUSTER_NAME_LABEL, tenantMetadata } from '../metadata.js';
import { INFRASTRUCTURE_GROUP } from '../providers/provider.js';
import { infrastructureOf } from '../providers/registry.js';
import type { ResolvedTenant } from '../resolved.js';

/**
 * `clusterctl move` would leave a control plane in pods behind, yet delete its keys. With this
 * annotation on any object, it stops before it copies or deletes anything (cluster-api,
 * cmd/clusterctl/client/cluster/mover.go).
 */
const UNMOVABLE = {
  [BLOCK_MOVE]: 'The control plane cannot be moved by clusterctl.',
};

/**
 * The Cluster and its infrastructure. Pruning either would delete or strand every machine, so both
 * are guarded.
 */
export class Cluster extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    const file = new Component(this, 'cluster', 'cluster');
    const infrastructureRef = addInfrastructure(file, tenant);
    file.include(cluster(tenant, infrastructureRef), { guarded: true });
  }
}

/**
 * Metadata for any object of Cluster API's, with the label that its webhooks would otherwise add.
 */
export function clusterMetadata(
  tenant: ResolvedTenant,
  name: string,
  annotations?: Metadata['annotations'],
): Metadata {
  return tenantMetadata(tenant, name, {
    labels: { [CLUSTER_NAME_LABEL]: tenant.name },
    annotations,
  });
}

function addInfrastructure(file: Component, tenant: ResolvedTenant): ObjectRef {
  const { provider, settings, machineSettings } = infrastructureOf(tenant);
  const {
    secrets,
    alongside = [],
    ...infrastructure
  } = provider.cluster({
    tenant,
    endpoint: controlPlaneOf(tenant).endpoint,
    settings: { ...settings, ...machineSettings },
  });
  const apiVersion = `${INFRASTRUCTURE_GROUP}/${provider.version}`;
  const metadata = clusterMetadata(tenant, tenant.name);
  file.include({ apiVersion, metadata, ...infrastructure }, { guarded: true, secrets });
  for (const object of alongside) file.include(object, { guarded: true });
  return { apiGroup: INFRASTRUCTURE_GROUP, kind: infrastructure.kind, name: tenant.name };
}

function cluster(tenant: ResolvedTenant, infrastructureRef: ObjectRef): KubeObject {
  const { name, spec, addresses } = tenant;
  const { ref, etcdRef, endpoint } = controlPlaneOf(tenant);
  const metadata = clusterMetadata(tenant, name, runsOnMachines(spec) ? undefined : UNMOVABLE);
  return clusterApiObject('Cluster', metadata, {
    // `clusterctl move` pauses the Cluster. If Git said `false`, the next sync would undo that.
    paused: spec.paused || undefined,
    clusterNetwork: {
      apiServerPort: apiAccessOf(tenant).advertised.port,
      pods: { cidrBlocks: addresses.podCIDRs },
      services: { cidrBlocks: addresses.serviceCIDRs },
      serviceDomain: spec.network.dnsDomain,
    },
    controlPlaneEndpoint: endpoint,
    controlPlaneRef: ref,
    managedExternalEtcdRef: etcdRef,
    infrastructureRef,
  });
}
