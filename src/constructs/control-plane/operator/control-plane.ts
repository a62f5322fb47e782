import { type DataMap, unlessEmpty } from '../../../common/data.js';
import { controlPlaneReplicas } from '../../../config/control-plane.js';
import type { Component } from '../../component.js';
import { flagArgs, resourcesOver } from '../../container.js';
import { hostOf, loadBalancerOf } from '../../hosts/lookup.js';
import { registryOf } from '../../images.js';
import type { ResolvedTenant } from '../../resolved.js';
import { clusterMetadata } from '../../workers/cluster.js';
import { controlPlaneOf } from '../contract.js';
import { apiAccessOf, konnectivityPortOf } from '../exposure/access.js';
import { addressRequest } from '../exposure/load-balancer.js';
import { type KubernetesComponent, userFlags } from '../user-flags.js';
import type { Operator } from './operator.js';

/** The parts of a control plane's `spec` in which the operators differ. */
export interface OwnSpec {
  readonly dataStoreSchema: string | undefined;
  readonly network: DataMap;
  /** Those beside CoreDNS, kube-proxy and konnectivity. */
  readonly addons?: DataMap;
}

/** Adds the custom resource from which an operator makes the control plane. */
export function addControlPlane(
  file: Component,
  operator: Operator,
  tenant: ResolvedTenant,
  own: OwnSpec,
): void {
  const { spec } = tenant;
  const { ref } = controlPlaneOf(tenant);
  const kubeconfig = hostOf(tenant)?.kubeconfig;
  const isInTenantNamespace = kubeconfig && !kubeconfig.namespace;
  file.include(
    {
      apiVersion: `${ref.apiGroup}/${operator.version}`,
      kind: ref.kind,
      metadata: clusterMetadata(tenant, ref.name),
      spec: {
        version: spec.version,
        replicas: controlPlaneReplicas(spec),
        registry: spec.images.mirror,
        dataStoreName: operator.settings(spec).dataStore,
        dataStoreSchema: own.dataStoreSchema,
        network: { certSANs: unlessEmpty(spec.controlPlane.certSANs), ...own.network },
        deployment: deployment(tenant),
        apiServer: component(tenant, 'apiServer'),
        controllerManager: component(tenant, 'controllerManager'),
        scheduler: component(tenant, 'scheduler'),
        addons: { ...addons(tenant), ...own.addons },
      },
    },
    {
      guarded: true,
      stamped: true,
      secrets: isInTenantNamespace ? [{ ref: kubeconfig, keys: [kubeconfig.key] }] : [],
    },
  );
}

/** The part of `spec.network` that serves the API on its node port, or else on its address. */
export function exposedService(tenant: ResolvedTenant) {
  const { nodePort, annotations, sourceRanges } = tenant.spec.controlPlane.exposure;
  const serviceAddress = apiAccessOf(tenant).advertised.host;
  if (nodePort) {
    const serviceAnnotations = unlessEmpty(annotations);
    return { serviceAnnotations, serviceType: 'NodePort', serviceAddress };
  }
  // An operator advertises `serviceAddress`, but leaves asking for it to the annotations.
  const request = addressRequest(loadBalancerOf(tenant.platform, hostOf(tenant)), serviceAddress);
  return {
    serviceAnnotations: { ...annotations, ...request.annotations },
    serviceType: 'LoadBalancer',
    serviceAddress,
    loadBalancerConfig: unlessEmpty({
      loadBalancerClass: request.loadBalancerClass,
      loadBalancerSourceRanges: sourceRanges,
    }),
  };
}

function deployment(tenant: ResolvedTenant) {
  const { nodeSelector, tolerations, affinity, labels, annotations } =
    tenant.spec.controlPlane.common;
  const metadata = unlessEmpty({ labels, annotations });
  const kubeconfig = hostOf(tenant)?.kubeconfig;
  return unlessEmpty({
    nodeSelector,
    tolerations,
    affinity,
    additionalMetadata: metadata,
    podAdditionalMetadata: metadata,
    externalClusterReference: kubeconfig && {
      kubeconfigSecretName: kubeconfig.name,
      kubeconfigSecretKey: kubeconfig.key,
      kubeconfigSecretNamespace: kubeconfig.namespace,
      deploymentNamespace: tenant.namespace,
    },
  });
}

function component({ spec }: ResolvedTenant, name: KubernetesComponent) {
  return unlessEmpty({
    extraArgs: unlessEmpty(flagArgs(Object.fromEntries(userFlags(spec, name)))),
    resources: resourcesOver(spec.controlPlane.common.resources, spec.controlPlane[name].resources),
  });
}

function addons(tenant: ResolvedTenant) {
  const { spec, record } = tenant;
  const { common, konnectivity, exposure } = spec.controlPlane;
  const { mirror } = spec.images;
  const { coredns, konnectivity: version } = record.defaults.components;
  const images = `${registryOf(tenant, 'registry.k8s.io')}/kas-network-proxy`;
  return {
    // The tag is read only beside a repository.
    coreDNS: mirror ? { imageRepository: `${mirror}/coredns`, imageTag: coredns } : {},
    kubeProxy: spec.system.kubeProxy.enabled ? { imageRepository: mirror } : undefined,
    konnectivity: {
      server: {
        image: `${images}/proxy-server`,
        version,
        port: konnectivityPortOf(exposure),
        extraArgs: unlessEmpty(flagArgs(konnectivity.extraArgs ?? {})),
        resources: resourcesOver(common.resources, konnectivity.resources),
      },
      agent: { image: `${images}/proxy-agent`, version, mode: 'DaemonSet' },
    },
  };
}
