import { Construct } from 'constructs';
import { isRouted } from '../../../config/control-plane.js';
import type { Tenant } from '../../../config/model.js';
import type { PlatformSpec } from '../../../config/schema/platform.js';
import { Component } from '../../component.js';
import { type Finding, reportFindings } from '../../findings.js';
import { addControlPlane } from '../operator/control-plane.js';
import { fixedDataStore, HONOURED_BY_OPERATORS, type Operator } from '../operator/operator.js';
import {
  checkKubeProxy,
  checkSharedSchemas,
  loadBalancerFindings,
  operatorFindings,
} from '../operator/rules.js';
import { honouring, KUBE_PROXY_SWITCH } from '../supported-settings.js';
import type { ControlPlaneType } from '../type.js';
import { STEWARD_KINDS } from './kinds.js';
import { konnectivityIngress, stewardNetwork, stewardTcpProxy } from './network.js';
import { checkKonnectivityRoute, routedFindings, unroutedFindings } from './rules.js';

const STEWARD: Operator = {
  name: 'Steward',
  version: 'v1alpha1',
  settings: (spec) => spec.controlPlane.steward,
};

/** Pods that the Steward operator runs, from a StewardControlPlane. */
export const steward: ControlPlaneType = {
  honours: {
    controlPlane: {
      ...HONOURED_BY_OPERATORS,
      steward: true,
      exposure: {
        ...honouring(['nodePort', 'hostname', 'ingress', 'annotations', 'sourceRanges']),
        gateway: honouring(['name', 'namespace']),
      },
    },
    system: KUBE_PROXY_SWITCH,
  },
  switches: [],
  fixedSettings: fixedDataStore(STEWARD, 'steward'),
  facts: [],
  kinds: STEWARD_KINDS,

  check(review, tenants) {
    for (const tenant of tenants) {
      reportFindings(review, tenant, [], findingsOf(tenant, review.fleet.platform.spec));
      checkKubeProxy(review, STEWARD, tenant);
    }
    checkSharedSchemas(review, STEWARD, tenants);
  },

  decide: () => ({}),
  checkDecided() {},

  build(scope, tenant) {
    const file = new Component(new Construct(scope, 'steward'), 'cluster', 'control-plane');
    addControlPlane(file, STEWARD, tenant, {
      dataStoreSchema: tenant.spec.controlPlane.steward.dataStoreSchema,
      network: stewardNetwork(tenant),
      addons: { tcpProxy: stewardTcpProxy(tenant) },
    });
    const ingress = konnectivityIngress(tenant);
    if (ingress) file.include(ingress);
  },

  checkBuilt: checkKonnectivityRoute,
};

function* findingsOf(tenant: Tenant, platform: PlatformSpec): Iterable<Finding> {
  const { exposure } = tenant.spec.controlPlane;
  yield* operatorFindings(STEWARD, tenant);
  if (isRouted(exposure)) return yield* routedFindings(tenant);
  yield* unroutedFindings(tenant);
  if (!exposure.nodePort) yield* loadBalancerFindings(STEWARD, tenant, platform);
}
