import { Construct } from 'constructs';
import { existingClusterOf, rendersPods } from '../../config/control-plane.js';
import { defaultNamespace } from '../../config/model.js';
import { type KubeObject, kube } from '../../kubernetes/object.js';
import { Component } from '../component.js';
import { hostOf } from '../hosts/lookup.js';
import { managedMetadata, TENANT_LABEL } from '../metadata.js';
import { providerOf } from '../providers/registry.js';
import type { ResolvedTenant } from '../resolved.js';
import { ArgoRegistration } from './argo-registration.js';

/**
 * What the tenant's other objects are delivered into: its namespaces, and its entry among Argo CD's
 * clusters.
 */
export class TenantDelivery extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    addManagementNamespace(new Component(this, 'namespace', 'namespace'), tenant);
    if (hostOf(tenant)) {
      const file = new Component(this, 'host-namespace', 'namespace');
      file.include(namespace(tenant, { restricted: rendersPods(tenant.spec) }), { guarded: true });
    }
    if (needsRegistering(tenant)) new ArgoRegistration(this, 'registration', tenant);
  }
}

function addManagementNamespace(file: Component, tenant: ResolvedTenant): void {
  const existing = existingClusterOf(tenant.spec);
  const kubeconfig = existing?.kubeconfig;
  // Our own pods meet Pod Security `restricted`. An operator's pods or a provider's may not.
  const restricted = rendersPods(tenant.spec) && !providerOf(tenant)?.provider.machinesArePods;
  file.include(namespace(tenant, { restricted }), {
    guarded: true,
    // A namespace that the user chose for an external cluster often holds that cluster's own
    // Cluster object. Deleting the namespace would delete the cluster.
    adopted: existing !== undefined && tenant.namespace !== defaultNamespace(tenant.name),
    secrets: kubeconfig && [
      { ref: kubeconfig, keys: [kubeconfig.key], namespace: tenant.namespace },
    ],
  });
}

function namespace(tenant: ResolvedTenant, { restricted }: { restricted: boolean }): KubeObject {
  const labels = {
    [TENANT_LABEL]: tenant.name,
    ...(restricted && { 'pod-security.kubernetes.io/enforce': 'restricted' }),
  };
  return kube('Namespace', managedMetadata(tenant.namespace, undefined, { labels }));
}

/**
 * An external cluster is registered only if it has a kubeconfig and Argo CD does not know it yet.
 */
function needsRegistering({ platform, spec }: ResolvedTenant): boolean {
  if (platform.gitops.engine !== 'argocd') return false;
  const existing = existingClusterOf(spec);
  return !existing || (existing.kubeconfig !== undefined && !existing.argoCluster);
}
