import { Construct } from 'constructs';
import { type AddressRange, type Family, formatAddress } from '../../ipam/address.js';
import { type KubeObject, kube } from '../../kubernetes/object.js';
import { allow, grant, serviceAccount } from '../../kubernetes/rbac.js';
import { Component } from '../component.js';
import { managedMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';

// An elastic load balancer range follows snapshots of the tenant's Services. This file has what
// that takes inside the tenant, and the names by which `render ipam observe` reads a snapshot.

/** Marks a Service as the platform's, so that its address is reported apart from the tenant's. */
export const PLATFORM_SERVICE_LABEL = 'tenantry.dev/platform-service';

/** Marks a Service that only keeps others off an idle address. */
export const PLACEHOLDER_LABEL = 'tenantry.dev/placeholder';

/** The IPAddressPool from which MetalLB assigns a tenant's addresses. */
export const ASSIGNED_POOL = 'default';

const OBSERVER = 'tenantry-service-observer';
const DISCARD_PORT = 9;

/** An identity that may only list Services, for the job that takes the snapshots. */
export class ServiceObserver extends Construct {
  constructor(scope: Construct, id: string, { spec }: ResolvedTenant) {
    super(scope, id);
    if (spec.network.loadBalancer.mode !== 'elastic') return;
    const file = new Component(this, 'system', 'service-observer');
    const account = managedMetadata(OBSERVER, 'kube-system');
    const listServices = allow(['list'], '', 'services');
    file.include(kube('ServiceAccount', account, { automountServiceAccountToken: false }));
    file.addAll(grant(managedMetadata(OBSERVER), [listServices], serviceAccount(account)));
  }
}

/**
 * Puts a Service without endpoints on each idle address, so that no real one gets an address that
 * is about to go.
 *
 * A second pool for idle ranges would not do. MetalLB's webhook refuses a pool that overlaps an
 * existing one, also in the dry run before an apply, so no sync could move a range between the two
 * (metallb/metallb, internal/k8s/webhooks/webhookv1beta1/ipaddresspool_webhook.go).
 */
export function placeholders(ranges: readonly AddressRange[], namespace: string): KubeObject[] {
  const services: KubeObject[] = [];
  for (const { family, first, last } of ranges) {
    for (let address = first; address <= last; address++) {
      services.push(placeholder(formatAddress({ family, first: address }), family, namespace));
    }
  }
  return services;
}

function placeholder(address: string, family: Family, namespace: string): KubeObject {
  const metadata = managedMetadata(`address-${address.replace(/[.:]/g, '-')}-idle`, namespace, {
    labels: { [PLACEHOLDER_LABEL]: 'true' },
    annotations: { 'metallb.io/loadBalancerIPs': address },
  });
  return kube('Service', metadata, {
    spec: {
      type: 'LoadBalancer',
      allocateLoadBalancerNodePorts: false,
      ipFamilies: [`IPv${family}`],
      ipFamilyPolicy: 'SingleStack',
      ports: [{ port: DISCARD_PORT, targetPort: DISCARD_PORT, protocol: 'TCP' }],
    },
  });
}
