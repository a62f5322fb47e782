import { Construct } from 'constructs';
import { groupBy } from '../../../../common/collections.js';
import type { LayerName } from '../../../../kubernetes/layers.js';
import { Component } from '../../../component.js';
import { hostOf } from '../../../hosts/lookup.js';
import { tenantMetadata } from '../../../metadata.js';
import type { ResolvedTenant } from '../../../resolved.js';
import { controlPlaneLabels, type HostedComponent, nameOf, podLabels } from '../names.js';
import { RESTORE_GATES } from '../restore/gates.js';
import { ciliumPolicy } from './cilium.js';
import { flowsOf } from './flows.js';
import { networkPolicy } from './kubernetes.js';

const POLICY_OF = { kubernetes: networkPolicy, cilium: ciliumPolicy };

/**
 * Denies a hosted control plane's pods everything, and then allows each its flows. No policy
 * selects the machines in the same namespace.
 */
export class ControlPlanePolicies extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    const { type } = tenant.spec.controlPlane.networkPolicy;
    if (type === 'none') return;
    const denial = {
      name: 'default-deny',
      matchLabels: controlPlaneLabels(tenant),
      ingress: [],
      egress: [],
    };
    const policies = [
      { ...denial, layer: 'control-plane' as const },
      ...flowsOf(tenant).map(({ component, ...rules }) => ({
        ...rules,
        name: component,
        matchLabels: podLabels(tenant, component),
        layer: layerOf(tenant, component),
      })),
    ];
    for (const [layer, members] of groupBy(policies, ({ layer }) => layer)) {
      const file = new Component(this, layer, 'network-policies');
      for (const { name, ...policy } of members) {
        const metadata = tenantMetadata(tenant, nameOf(tenant, name));
        // The check of a backup needs its policy as early as it needs its own Job.
        const precondition = name === 'restore-check';
        file.include(POLICY_OF[type](tenant, { ...policy, metadata }), { precondition });
      }
    }
  }
}

/** A policy must be on its pod's cluster, and there no later than the pod. */
function layerOf(tenant: ResolvedTenant, component: HostedComponent): LayerName {
  if (RESTORE_GATES.includes(component)) return 'keys';
  const runsBesideClusterApi = component === 'publisher' || component === 'node-repair';
  return runsBesideClusterApi && hostOf(tenant) ? 'cluster' : 'control-plane';
}
