import { Construct } from 'constructs';
import { formatLabels } from '../../common/labels.js';
import type { Gpus } from '../../config/schema/providers.js';
import type { WorkerGroup } from '../../config/schema/workers.js';
import { componentVersions } from '../../config/versions.js';
import { kube } from '../../kubernetes/object.js';
import { grant, serviceAccount } from '../../kubernetes/rbac.js';
import { Component } from '../component.js';
import { type Container, type ContainerProps, container } from '../container.js';
import { controlPlaneOf } from '../control-plane/contract.js';
import { kubernetesImage } from '../images.js';
import { tenantMetadata } from '../metadata.js';
import { INFRASTRUCTURE_GROUP, type MachineSize } from '../providers/provider.js';
import type { ResolvedTenant } from '../resolved.js';
import { type PodProps, podTemplate } from '../workload.js';
import { formatTaint } from './node-labels.js';

const KUBECONFIG_FOLDER = '/etc/tenant';
const HEALTH_PORT = 8085;

/** Users may not set these flags, with which it would watch another cluster or other groups. */
export const AUTOSCALER_OWN_FLAGS = [
  'cloud-provider',
  'clusterapi-cloud-config-authoritative',
  'kubeconfig',
  'node-group-auto-discovery',
];

const PERMISSIONS = [
  {
    apiGroups: ['cluster.x-k8s.io'],
    resources: ['machinedeployments', 'machinepools', 'machinesets'],
    verbs: ['get', 'list', 'watch'],
  },
  {
    apiGroups: ['cluster.x-k8s.io'],
    resources: ['machinedeployments/scale'],
    verbs: ['get', 'patch', 'update'],
  },
  // It marks the machine that a scale-down is to remove.
  {
    apiGroups: ['cluster.x-k8s.io'],
    resources: ['machines'],
    verbs: ['get', 'list', 'patch', 'update', 'watch'],
  },
  // Some providers publish a machine's size on its template, for scaling from zero.
  { apiGroups: [INFRASTRUCTURE_GROUP], resources: ['*'], verbs: ['get', 'list', 'watch'] },
];

/**
 * cluster-autoscaler runs on the management cluster. There it works while the tenant has no node at
 * all, and the tenant holds no credentials for it. It may change nothing outside the tenant's
 * namespace.
 */
export class Autoscaler extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    const name = `${tenant.name}-autoscaler`;
    const settings = tenant.spec.autoscaler;
    const labels = {
      'app.kubernetes.io/name': 'cluster-autoscaler',
      'app.kubernetes.io/instance': tenant.name,
    };
    const metadata = tenantMetadata(tenant, name, { labels });
    const deploymentMetadata = tenantMetadata(tenant, name, {
      labels: { ...settings.labels, ...labels },
      annotations: settings.annotations,
    });
    const secretName = controlPlaneOf(tenant).kubeconfig.name;
    const pod: PodProps = {
      labels,
      serviceAccountName: name,
      containers: [autoscalerContainer(tenant)],
      volumes: [{ name: 'kubeconfig', secret: { secretName } }],
    };
    const template = podTemplate(tenant, pod, settings);

    // The underscore keeps this file apart from the groups' files.
    const file = new Component(this, 'workers', '_autoscaler');
    file.include(kube('ServiceAccount', metadata));
    file.addAll(grant(metadata, PERMISSIONS, serviceAccount(metadata)));
    file.include(
      kube('Deployment', deploymentMetadata, {
        spec: { replicas: 1, selector: { matchLabels: labels }, template },
      }),
    );
  }
}

function autoscalerContainer(tenant: ResolvedTenant): Container {
  const { name, namespace, spec, record } = tenant;
  const tag = record.defaults.components.autoscaler ?? componentVersions(spec.version).autoscaler;
  const props: ContainerProps = {
    name: 'cluster-autoscaler',
    image: kubernetesImage('autoscaling/cluster-autoscaler', tag),
    command: ['/cluster-autoscaler'],
    flags: {
      'cloud-provider': 'clusterapi',
      // Without a cloud config, this makes it manage machines in the cluster where it runs.
      'clusterapi-cloud-config-authoritative': true,
      // Otherwise a raised minimum adds no machine until pods are pending.
      'enforce-node-group-min-size': true,
      // It reads this file only at start. When the certificate in it expires, it loses its leader
      // lease and restarts, and so reads the renewed one.
      kubeconfig: `${KUBECONFIG_FOLDER}/${controlPlaneOf(tenant).kubeconfig.key}`,
      'node-group-auto-discovery': `clusterapi:namespace=${namespace},clusterName=${name}`,
    },
    ports: [{ name: 'http', containerPort: HEALTH_PORT, protocol: 'TCP' }],
    livenessProbe: { httpGet: { path: '/health-check', port: 'http' } },
    resources: { requests: { cpu: '50m', memory: '128Mi' }, limits: { memory: '1Gi' } },
    volumeMounts: [{ name: 'kubeconfig', mountPath: KUBECONFIG_FOLDER, readOnly: true }],
  };
  return container(tenant, props, spec.autoscaler);
}

export function sizeAnnotation(end: 'min' | 'max'): string {
  return `cluster.x-k8s.io/cluster-api-autoscaler-node-group-${end}-size`;
}

/**
 * Tells cluster-autoscaler a group's bounds. An empty group has no node to look at, so these
 * annotations also say what one would be like.
 */
export function autoscalingAnnotations(
  group: WorkerGroup,
  size: Partial<MachineSize>,
  gpus: Gpus | undefined,
): Record<string, string> {
  const { autoscale, labels, zone, taints = [] } = group;
  if (!autoscale) return {};
  const annotations = {
    [sizeAnnotation('min')]: String(autoscale.min),
    [sizeAnnotation('max')]: String(autoscale.max),
  };
  const capacity = {
    cpu: size.cpu?.toString(),
    memory: size.memory,
    'ephemeral-disk': size.disk,
    ...(gpus?.count && {
      'gpu-count': String(gpus.count),
      'gpu-type': gpus.resource ?? 'nvidia.com/gpu',
    }),
    // Without the zone, a pod whose volume is there would not wake the group.
    labels: formatLabels({ ...labels, ...(zone && { 'topology.kubernetes.io/zone': zone }) }),
    taints: taints.map(formatTaint).join(','),
  };
  for (const [name, value] of Object.entries(capacity)) {
    if (value) annotations[`capacity.cluster-autoscaler.kubernetes.io/${name}`] = value;
  }
  return annotations;
}
