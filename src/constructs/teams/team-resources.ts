import { Construct } from 'constructs';
import { groupBy, sortedBy, sortedEntries } from '../../common/collections.js';
import { PROFILES } from '../../config/schema/control-plane-types/types.js';
import { ROLES, type Role, type Team } from '../../config/schema/teams.js';
import { teamNamed } from '../../config/teams.js';
import { allow, bind, type Grantee, grant, group, user } from '../../kubernetes/rbac.js';
import { Component } from '../component.js';
import { accessName } from '../control-plane/hosted/publisher/access.js';
import { managedMetadata, tenantMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { Unbounded } from '../unbounded/unbounded.js';

const CLUSTER_ROLES: Readonly<Record<Role, string>> = {
  admin: 'cluster-admin',
  operator: 'edit',
  viewer: 'view',
};

/**
 * What every member may read inside the tenant. Kubernetes' `view` and `edit` leave out what is in
 * no namespace, so `kubectl get nodes` would fail.
 */
const CLUSTER_WIDE = {
  '': ['nodes', 'persistentvolumes'],
  'apiextensions.k8s.io': ['customresourcedefinitions'],
  'networking.k8s.io': ['ingressclasses'],
  'storage.k8s.io': ['storageclasses'],
};

/**
 * What every member may read in the tenant's namespace on the management cluster. The resources are
 * named one by one, since a wildcard would take in whatever a later CRD holds. Secrets, ConfigMaps
 * and the subresources of pods are left out on purpose. So are KubeadmConfigs, into which Cluster
 * API writes join tokens.
 */
const CLUSTER_STATE = {
  '': ['events', 'persistentvolumeclaims', 'pods', 'services'],
  apps: ['deployments', 'statefulsets'],
  batch: ['cronjobs', 'jobs'],
  'cert-manager.io': ['certificates'],
  'cluster.x-k8s.io': [
    'clusters',
    'machinedeployments',
    'machinehealthchecks',
    'machines',
    'machinesets',
  ],
  ...controlPlaneResources(),
  'helm.toolkit.fluxcd.io': ['helmreleases'],
};

/** The resources of every type of control plane, by their API group. */
function controlPlaneResources(): Record<string, string[]> {
  const objects = Object.values(PROFILES).map(({ object }) => object);
  const byGroup = sortedEntries(Object.fromEntries(groupBy(objects, ({ apiGroup }) => apiGroup)));
  return Object.fromEntries(
    byGroup.map(([apiGroup, members]) => {
      const resources = members.map(({ kind }) => `${kind.toLowerCase()}s`);
      return [apiGroup, [...new Set(resources)].sort()];
    }),
  );
}

/** The access that a tenant's team gets, and the machines that it brings through Unbounded. */
export class TeamResources extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    const team = teamNamed(tenant.platform, tenant.spec.team);
    if (team && team.members.length > 0) new TeamAccess(this, 'access', tenant, team);
    if (tenant.spec.unbounded) new Unbounded(this, 'unbounded', tenant, tenant.spec.unbounded);
  }
}

/** Gives each member a role inside the tenant, and lets all read its state from outside. */
class TeamAccess extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant, { members }: Team) {
    super(scope, id);
    const everyone = granteesOf(members);

    const inside = new Component(this, 'system', 'team-access');
    for (const role of ROLES) {
      const holders = granteesOf(members.filter((member) => member.role === role));
      if (holders.length === 0) continue;
      inside.include(
        bind(managedMetadata(`tenantry:team:${role}`), CLUSTER_ROLES[role], ...holders),
      );
    }
    const clusterReader = managedMetadata('tenantry:team:cluster-reader');
    inside.addAll(grant(clusterReader, reading(CLUSTER_WIDE), ...everyone));

    const outside = new Component(this, 'namespace', 'team-access');
    const stateReader = tenantMetadata(tenant, 'tenantry:team');
    const accessMap = accessName(tenant);
    const ofKubeconfig = accessMap ? [allow(['get'], '', 'configmaps', [accessMap])] : [];
    outside.addAll(grant(stateReader, [...reading(CLUSTER_STATE), ...ofKubeconfig], ...everyone));
  }
}

function granteesOf(members: Team['members']): Grantee[] {
  const grantees = members.map((member) =>
    member.user ? user(member.user) : group(member.group ?? ''),
  );
  return sortedBy(grantees, ({ kind, name }) => `${kind} ${name}`);
}

function reading(resourcesByGroup: Readonly<Record<string, string[]>>) {
  return Object.entries(resourcesByGroup).map(([apiGroup, resources]) => ({
    apiGroups: [apiGroup],
    resources,
    verbs: ['get', 'list', 'watch'],
  }));
}
