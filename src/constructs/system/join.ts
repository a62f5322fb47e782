import { toYaml } from '../../common/yaml.js';
import { kube } from '../../kubernetes/object.js';
import { allow, bind, grant, group, user } from '../../kubernetes/rbac.js';
import type { Component } from '../component.js';
import { apiAccessOf, formatHostPort } from '../control-plane/exposure/access.js';
import { USERS } from '../control-plane/hosted/names.js';
import { managedMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { clusterDnsAddress } from './coredns.js';
import { SYSTEM_NAMESPACE } from './workload.js';

// What `kubeadm join` expects to find in a cluster. Where kubeadm has a name for an object, we keep
// it.

const KUBEADM_CONFIG = 'kubeadm-config';
export const KUBELET_CONFIG = 'kubelet-config';

/** The group of the tokens that Cluster API makes for joining machines. */
const BOOTSTRAPPERS = group('system:bootstrappers:kubeadm:default-node-token');
const NODES = group('system:nodes');
const CSR_ROLE = 'system:certificates.k8s.io:certificatesigningrequests';

/** Each row has a binding's name, the built-in role that it grants, and who gets that. */
const BINDINGS = [
  ['kubeadm:kubelet-bootstrap', 'system:node-bootstrapper', BOOTSTRAPPERS],
  ['kubeadm:node-autoapprove-bootstrap', `${CSR_ROLE}:nodeclient`, BOOTSTRAPPERS],
  ['kubeadm:node-autoapprove-certificate-rotation', `${CSR_ROLE}:selfnodeclient`, NODES],
  ['kubeadm:apiserver-kubelet-client', 'system:kubelet-api-admin', user(USERS.kubeletClient)],
  ['system:konnectivity-server', 'system:auth-delegator', user(USERS.konnectivity)],
] as const;

/** Grants what joining nodes and the control plane's own clients need. */
export function addSystemRbac(file: Component): void {
  const getNodes = managedMetadata('kubeadm:get-nodes');
  file.addAll(grant(getNodes, [allow(['get'], '', 'nodes')], BOOTSTRAPPERS));
  for (const [name, role, holder] of BINDINGS)
    file.include(bind(managedMetadata(name), role, holder));

  const discovery = managedMetadata('kubeadm:bootstrap-signer-clusterinfo', 'kube-public');
  const readClusterInfo = allow(['get'], '', 'configmaps', ['cluster-info']);
  file.addAll(grant(discovery, [readClusterInfo], user('system:anonymous')));

  const joining = managedMetadata('kubeadm:nodes-kubeadm-config', SYSTEM_NAMESPACE);
  const configMaps = [KUBEADM_CONFIG, KUBELET_CONFIG, 'kube-proxy'];
  file.addAll(grant(joining, [allow(['get'], '', 'configmaps', configMaps)], BOOTSTRAPPERS, NODES));
}

/**
 * Adds two ConfigMaps without which `kubeadm join` gives up. A third, cluster-info, holds the CA,
 * so the publisher makes it.
 */
export function addJoinConfiguration(file: Component, tenant: ResolvedTenant): void {
  const add = (name: string, data: Record<string, string>) =>
    file.include(kube('ConfigMap', managedMetadata(name, SYSTEM_NAMESPACE), { data }));
  add(KUBEADM_CONFIG, { ClusterConfiguration: toYaml(clusterConfiguration(tenant)) });
  add(KUBELET_CONFIG, { kubelet: toYaml(kubeletConfiguration(tenant)) });
}

function clusterConfiguration(tenant: ResolvedTenant) {
  const { spec, addresses } = tenant;
  return {
    apiVersion: 'kubeadm.k8s.io/v1beta4',
    kind: 'ClusterConfiguration',
    clusterName: tenant.name,
    kubernetesVersion: spec.version,
    controlPlaneEndpoint: formatHostPort(apiAccessOf(tenant).endpoint),
    imageRepository: spec.images.mirror,
    networking: {
      dnsDomain: spec.network.dnsDomain,
      podSubnet: addresses.podCIDRs.join(','),
      serviceSubnet: addresses.serviceCIDRs.join(','),
    },
  };
}

function kubeletConfiguration(tenant: ResolvedTenant) {
  return {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    authentication: {
      anonymous: { enabled: false },
      webhook: { enabled: true },
      x509: { clientCAFile: '/etc/kubernetes/pki/ca.crt' },
    },
    authorization: { mode: 'Webhook' },
    cgroupDriver: 'systemd',
    clusterDNS: [clusterDnsAddress(tenant)],
    clusterDomain: tenant.spec.network.dnsDomain,
    rotateCertificates: true,
    staticPodPath: '/etc/kubernetes/manifests',
  };
}
