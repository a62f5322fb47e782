import { mergeMaps } from '../../common/data.js';
import { toYaml } from '../../common/yaml.js';
import { kube } from '../../kubernetes/object.js';
import { allow, bind, grant, serviceAccount } from '../../kubernetes/rbac.js';
import type { Component } from '../component.js';
import { type ContainerProps, container } from '../container.js';
import { apiAccessOf, httpsUrl } from '../control-plane/exposure/access.js';
import {
  ANNOUNCEMENTS,
  awaitAnnouncement,
  holdsKubeProxy,
} from '../control-plane/hosted/upgrade-order.js';
import { kubernetesImage } from '../images.js';
import { kubectlStep, SCRATCH_VOLUME } from '../kubectl.js';
import { managedMetadata } from '../metadata.js';
import { infrastructureOf } from '../providers/registry.js';
import type { ResolvedTenant } from '../resolved.js';
import { type PodProps, type PodTemplate, podTemplate } from '../workload.js';
import { LINUX, SYSTEM_NAMESPACE, workloadMetadata } from './workload.js';

const NAME = 'kube-proxy';
const SELECTOR = { 'k8s-app': NAME };
const CONFIG = '/var/lib/kube-proxy';
const CONFIG_MOUNT = { name: 'config', mountPath: CONFIG, readOnly: true };
const CREDENTIALS = '/var/run/secrets/kubernetes.io/serviceaccount';

/** The old pod works on while the new one waits for the control plane. */
const BESIDE_THE_OLD = { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };

export function addKubeProxy(file: Component, tenant: ResolvedTenant): void {
  const metadata = managedMetadata(NAME, SYSTEM_NAMESPACE);
  const data = {
    'config.conf': toYaml(configuration(tenant)),
    'kubeconfig.conf': toYaml(kubeconfig(tenant)),
  };
  file.include(kube('ServiceAccount', metadata));
  file.include(
    bind(managedMetadata('kubeadm:node-proxier'), 'system:node-proxier', serviceAccount(metadata)),
  );
  file.include(kube('ConfigMap', metadata, { data }));
  const isHeld = holdsKubeProxy(tenant);
  if (isHeld) {
    const reader = managedMetadata('tenantry:kube-proxy', ANNOUNCEMENTS.namespace);
    const rule = allow(['get', 'list', 'watch'], '', 'configmaps', [ANNOUNCEMENTS.name]);
    file.addAll(grant(reader, [rule], serviceAccount(metadata)));
  }
  const spec = {
    selector: { matchLabels: SELECTOR },
    updateStrategy: isHeld ? BESIDE_THE_OLD : undefined,
    template: pod(tenant),
  };
  file.include(
    kube('DaemonSet', workloadMetadata(NAME, SELECTOR, tenant.spec.system.kubeProxy), { spec }),
  );
}

function configuration(tenant: ResolvedTenant) {
  const { spec, addresses } = tenant;
  const inContainer = infrastructureOf(tenant).provider.machines === 'containers';
  const { mode, config } = spec.system.kubeProxy;
  const ours = {
    apiVersion: 'kubeproxy.config.k8s.io/v1alpha1',
    kind: 'KubeProxyConfiguration',
    clientConnection: { kubeconfig: `${CONFIG}/kubeconfig.conf` },
    clusterCIDR: addresses.podCIDRs.join(','),
    // A container may not set the size of the host's conntrack table, and kube-proxy exits if it
    // tries and fails (kubernetes-sigs/kind#2240).
    conntrack: inContainer ? { maxPerCore: 0 } : undefined,
    mode,
    // Otherwise every node answers ARP for MetalLB's addresses.
    ipvs: mode === 'ipvs' ? { strictARP: true } : undefined,
  };
  return mergeMaps(ours, config);
}

/**
 * The kubeconfig names the API's endpoint, because the `kubernetes` Service works only once
 * kube-proxy does.
 */
function kubeconfig(tenant: ResolvedTenant) {
  const cluster = {
    server: httpsUrl(apiAccessOf(tenant).endpoint),
    'certificate-authority': `${CREDENTIALS}/ca.crt`,
  };
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'default', cluster }],
    users: [{ name: 'default', user: { tokenFile: `${CREDENTIALS}/token` } }],
    contexts: [{ name: 'default', context: { cluster: 'default', user: 'default' } }],
    'current-context': 'default',
  };
}

function pod(tenant: ResolvedTenant): PodTemplate {
  const settings = tenant.spec.system.kubeProxy;
  const proxy: ContainerProps = {
    name: NAME,
    image: kubernetesImage(NAME, tenant.spec.version),
    command: ['/usr/local/bin/kube-proxy'],
    args: [`--config=${CONFIG}/config.conf`, '--hostname-override=$(NODE_NAME)'],
    env: [
      {
        name: 'NODE_NAME',
        valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath: 'spec.nodeName' } },
      },
    ],
    resources: { requests: { cpu: '50m', memory: '64Mi' } },
    securityContext: { privileged: true },
    volumeMounts: [
      CONFIG_MOUNT,
      { name: 'xtables-lock', mountPath: '/run/xtables.lock' },
      { name: 'modules', mountPath: '/lib/modules', readOnly: true },
    ],
  };
  const isHeld = holdsKubeProxy(tenant);
  const wait = {
    ...awaitAnnouncement(tenant, `${CONFIG}/kubeconfig.conf`),
    volumeMounts: [CONFIG_MOUNT],
  };
  const { image } = tenant.spec.controlPlane.publisher;
  const props: PodProps = {
    labels: SELECTOR,
    serviceAccountName: NAME,
    priorityClassName: 'system-node-critical',
    hostNetwork: true,
    // kube-proxy runs as root, so this takes the place of our restricted default.
    securityContext: {},
    nodeSelector: LINUX,
    tolerations: [{ operator: 'Exists' }],
    initContainers: isHeld ? [kubectlStep(tenant, wait, { image })] : undefined,
    containers: [container(tenant, proxy, settings)],
    volumes: [
      { name: 'config', configMap: { name: NAME } },
      { name: 'xtables-lock', hostPath: { path: '/run/xtables.lock', type: 'FileOrCreate' } },
      { name: 'modules', hostPath: { path: '/lib/modules' } },
      ...(isHeld ? [SCRATCH_VOLUME] : []),
    ],
  };
  return podTemplate(tenant, props, settings);
}
