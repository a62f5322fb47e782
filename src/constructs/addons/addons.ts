import { Construct } from 'constructs';
import type { BuiltObject } from '../../kubernetes/built.js';
import { kube } from '../../kubernetes/object.js';
import { useAddresses } from '../addresses/owners.js';
import { Component } from '../component.js';
import { managedMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { addArgoRelease } from './argo-release.js';
import { addFluxRelease } from './flux-release.js';
import { type Release, releasesOf } from './release.js';

export const PRIVILEGED = { 'pod-security.kubernetes.io/enforce': 'privileged' };
const NAMESPACES_FILE = 'addon-namespaces';

const ADD_RELEASE = { flux: addFluxRelease, argocd: addArgoRelease };

/** The tenant's charts, and the objects in the tenant that go with them. */
export class Addons extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    useAddresses(this, tenant, 'loadBalancer');
    const releases = releasesOf(tenant);
    const addRelease = ADD_RELEASE[tenant.platform.gitops.engine];
    for (const release of releases) {
      addRelease(new Component(this, 'addons', release.name), tenant, release);
      new Component(this, 'addon-config', release.name).addAll(release.configuration);
    }

    const namespaces = new Component(this, 'system', NAMESPACES_FILE);
    for (const name of privilegedNamespaces(releases)) {
      const { object, guarded } = addonNamespace(name, true);
      namespaces.include(object, { guarded });
    }
  }
}

/** It is guarded because it may hold more than the addon put there. */
export function addonNamespace(name: string, privileged = false): BuiltObject {
  const metadata = managedMetadata(name, undefined, {
    labels: privileged ? PRIVILEGED : undefined,
  });
  return {
    folder: 'system',
    component: NAMESPACES_FILE,
    object: kube('Namespace', metadata),
    guarded: true,
  };
}

/**
 * We render only the namespaces that need a label, and the GitOps tool creates the others.
 * Kubernetes' own namespaces are not ours to label.
 */
function privilegedNamespaces(releases: readonly Release[]): Set<string> {
  const namespaces = releases
    .filter(({ privileged }) => privileged)
    .map(({ namespace }) => namespace);
  return new Set(namespaces.filter((namespace) => !namespace.startsWith('kube-')));
}
