import { Construct } from 'constructs';
import { unlessEmpty } from '../../../common/data.js';
import { type KubeObject, kube } from '../../../kubernetes/object.js';
import { Component } from '../../component.js';
import { hostOf, loadBalancerOf } from '../../hosts/lookup.js';
import { tenantMetadata } from '../../metadata.js';
import type { ResolvedTenant } from '../../resolved.js';
import { apiAccessOf, KONNECTIVITY_PORT, nodePortsOf } from '../exposure/access.js';
import { addressRequest } from '../exposure/load-balancer.js';
import { passthroughIngress, type Route, tlsRoute } from '../exposure/routes.js';
import { apiServiceName, nameOf, podLabels } from './names.js';

/** The way in to a hosted control plane: its Service, and any routes to that. */
export class ApiExposure extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    const file = new Component(this, 'control-plane', 'exposure');
    file.include(apiService(tenant));
    file.addAll(apiRoutes(tenant));
  }
}

/** One Service serves both the outside world and the control plane's own clients. */
function apiService(tenant: ResolvedTenant): KubeObject {
  const { exposure } = tenant.spec.controlPlane;
  const { host, port } = apiAccessOf(tenant).advertised;
  const [apiNodePort, konnectivityNodePort] = nodePortsOf(exposure) ?? [];
  const loadBalancer = loadBalancerOf(tenant.platform, hostOf(tenant));
  const request = exposure.nodePort ? undefined : addressRequest(loadBalancer, host);
  const annotations = unlessEmpty({ ...exposure.annotations, ...request?.annotations });
  // Node ports would be a way round the source ranges. The load balancers that we know by name
  // need none, but any other may.
  const needsNoNodePorts = !exposure.nodePort && typeof loadBalancer === 'string';
  return kube('Service', tenantMetadata(tenant, apiServiceName(tenant), { annotations }), {
    spec: {
      type: exposure.nodePort ? 'NodePort' : 'LoadBalancer',
      loadBalancerClass: request?.loadBalancerClass,
      loadBalancerIP: request?.loadBalancerIP,
      allocateLoadBalancerNodePorts: needsNoNodePorts ? false : undefined,
      loadBalancerSourceRanges: exposure.sourceRanges,
      // A dual-stack host may give Services IPv4 by default.
      ipFamilies: host.includes(':') ? ['IPv6'] : undefined,
      selector: podLabels(tenant, 'apiserver'),
      ports: [
        { name: 'api', protocol: 'TCP', port, targetPort: port, nodePort: apiNodePort },
        {
          name: 'konnectivity',
          protocol: 'TCP',
          port: KONNECTIVITY_PORT,
          targetPort: KONNECTIVITY_PORT,
          nodePort: konnectivityNodePort,
        },
      ],
    },
  });
}

/** The API and konnectivity share the router's port, so each has a host name of its own. */
function apiRoutes(tenant: ResolvedTenant): KubeObject[] {
  const { gateway, ingress } = tenant.spec.controlPlane.exposure;
  const { endpoint, advertised, konnectivity } = apiAccessOf(tenant);
  const service = apiServiceName(tenant);
  const routes: Route[] = [
    { name: service, host: endpoint.host, service, port: advertised.port },
    {
      name: nameOf(tenant, 'konnectivity'),
      host: konnectivity.host,
      service,
      port: KONNECTIVITY_PORT,
    },
  ];
  if (gateway) return routes.map((route) => tlsRoute(tenant, route, gateway));
  if (ingress) return routes.map((route) => passthroughIngress(tenant, route, ingress));
  return [];
}
