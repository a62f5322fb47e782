import { Construct } from 'constructs';
import type { PlatformSpec } from '../../../config/schema/platform.js';
import { kube } from '../../../kubernetes/object.js';
import { allow, grant, serviceAccount } from '../../../kubernetes/rbac.js';
import { Component } from '../../component.js';
import { hostFolder } from '../../hosts/lookup.js';
import { managedMetadata } from '../../metadata.js';
import {
  builtInProviders,
  controlPlaneReaders,
  type ProviderRegistry,
} from '../../providers/registry.js';
import { CONTROL_PLANE_CRD } from './crd.js';
import { CONTROL_PLANE_API, PRIORITY_CLASS } from './names.js';

const READ = ['get', 'list', 'watch'];

/** What hosted control planes need once on the management cluster, and once on each host. */
export class HostedPlatform extends Construct {
  constructor(
    scope: Construct,
    id: string,
    platform: PlatformSpec,
    providers: ProviderRegistry = builtInProviders,
  ) {
    super(scope, id);
    const { group, plural } = CONTROL_PLANE_API;
    const file = new Component(this, 'platform', 'control-plane');
    file.include(CONTROL_PLANE_CRD, { guarded: true });

    // The label adds these rights to those of Cluster API's own manager.
    const labels = { 'cluster.x-k8s.io/aggregate-to-manager': 'true' };
    const manager = managedMetadata('tenantry-control-plane-manager', undefined, { labels });
    const manage = allow([...READ, 'patch', 'update', 'delete'], group, plural);
    file.include(kube('ClusterRole', manager, { rules: [manage] }));

    // The kubeadm bootstrap provider reads the control plane object on every join, and has no
    // aggregated role (bootstrap/kubeadm/config/rbac/role.yaml in kubernetes-sigs/cluster-api).
    const reader = managedMetadata('tenantry-control-plane-reader');
    const accounts = [
      platform.management.bootstrapProvider,
      ...controlPlaneReaders(platform, providers),
    ];
    const subjects = accounts.map(({ namespace, serviceAccount: name }) =>
      serviceAccount({ name, namespace }),
    );
    file.addAll(grant(reader, [allow(READ, group, plural)], ...subjects));

    const priority = kube('PriorityClass', managedMetadata(PRIORITY_CLASS), {
      value: 100_000_000,
      preemptionPolicy: 'PreemptLowerPriority',
      description: "Tenants' control planes go before ordinary pods, and after the cluster's own.",
    });
    file.include(priority);
    for (const host of platform.hosts) {
      new Component(this, hostFolder(host), 'control-plane').include(priority);
    }
  }
}
