import type { Construct } from 'constructs';
import { amountOf } from '../../../../common/quantity.js';
import type { WorkloadSettings } from '../../../../config/schema/workload.js';
import { type KubeObject, kube } from '../../../../kubernetes/object.js';
import { Component } from '../../../component.js';
import { type Container, container, environment } from '../../../container.js';
import { tenantMetadata } from '../../../metadata.js';
import { joinSteps } from '../../../procedures/resize/join.js';
import type { ResolvedTenant } from '../../../resolved.js';
import { disruptionBudget, podTemplate, RESTRICTED_POD } from '../../../workload.js';
import { certificateMount, volumeMounts, volumes } from '../mounts.js';
import { PORTS, PRIORITY_CLASS, podLabels } from '../names.js';
import { probes, settingsOf, tcpPort, workloadMetadata } from '../pods.js';
import { restoreSteps } from '../restore/member-steps.js';
import { wasRestored } from '../restore/state.js';
import { sizeOf } from '../sizes.js';
import { etcdctlVariables } from './etcdctl.js';
import {
  clientUrl,
  DATA,
  type EtcdMembers,
  etcdMembersOf,
  joinEnvironment,
  memberHost,
  POD_NAME,
  runningMembersOf,
  THIS_POD,
} from './members.js';
import { etcdReleaseOf } from './release.js';

/** etcd's members, with their volumes and Services. */
export class Etcd extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, 'control-plane', 'etcd');
    this.addAll(services(tenant));
    for (const cluster of runningMembersOf(tenant)) this.addGeneration(tenant, cluster);
  }

  private addGeneration(tenant: ResolvedTenant, cluster: EtcdMembers): void {
    const { etcd } = tenant.spec.controlPlane;
    const { name, selector, replicas } = cluster;
    const settings = settingsOf(tenant, etcd);
    const claim = (storage: string) => ({
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage } },
      storageClassName: cluster.storageClass,
      volumeMode: 'Filesystem',
    });

    // The claims are objects of their own, so that an edit can grow them and a guard can keep them.
    // The StatefulSet finds them by name.
    for (const member of cluster.members) {
      const metadata = tenantMetadata(tenant, `${DATA.volume}-${member.name}`, {
        labels: selector,
      });
      this.include(kube('PersistentVolumeClaim', metadata, { spec: claim(etcd.storage) }), {
        guarded: true,
      });
    }

    const server = etcdContainer(tenant, cluster, settings);
    const restore = restoreSteps(tenant, cluster);
    const joining = cluster.filledBy === 'resize' ? joinSteps(tenant, cluster, server) : undefined;
    const filling = restore ?? joining;
    const pod = {
      labels: selector,
      spread: selector,
      priorityClassName: PRIORITY_CLASS,
      // Without this policy, the kubelet would walk the whole volume at each start, and open etcd's
      // files to the group.
      securityContext: { ...RESTRICTED_POD, fsGroupChangePolicy: 'OnRootMismatch' },
      initContainers: filling?.initContainers,
      containers: [joining?.server ?? server],
      volumes: volumes([...Object.values(certificates(tenant)), ...(filling?.mounts ?? [])]),
    };
    const spec = {
      replicas,
      serviceName: cluster.peerService,
      podManagementPolicy: 'Parallel',
      // This lets a restarted member catch up before the next one goes.
      minReadySeconds: 5,
      selector: { matchLabels: selector },
      template: podTemplate(tenant, pod, settings),
      volumeClaimTemplates: [
        {
          apiVersion: 'v1',
          kind: 'PersistentVolumeClaim',
          metadata: { name: DATA.volume },
          // Kubernetes refuses any change to this template, so it keeps its first size.
          spec: claim(tenant.record.etcd?.firstStorage ?? etcd.storage),
        },
      ],
    };
    const metadata = { ...workloadMetadata(tenant, 'etcd', settings), name };
    this.include(kube('StatefulSet', metadata, { spec }), { secrets: restore?.secrets });

    const budget = disruptionBudget(tenantMetadata(tenant, name), selector, replicas, settings);
    if (budget) this.include(budget);
  }
}

function certificates(tenant: ResolvedTenant) {
  return {
    server: certificateMount(tenant, 'etcd-server'),
    peer: certificateMount(tenant, 'etcd-peer'),
  };
}

function services(tenant: ResolvedTenant): KubeObject[] {
  const { peerService, clientService, selector: ofGeneration } = etcdMembersOf(tenant);
  // New members find the cluster through the client Service, so it must lead to the old ones too.
  const selector = runningMembersOf(tenant).length > 1 ? podLabels(tenant, 'etcd') : ofGeneration;
  const port = (name: string, number: number) => ({
    name,
    port: number,
    targetPort: name,
    protocol: 'TCP',
  });
  const client = port('client', PORTS.etcdClient);
  return [
    kube('Service', tenantMetadata(tenant, peerService), {
      spec: {
        clusterIP: 'None',
        // Members must find each other before any of them can be ready.
        publishNotReadyAddresses: true,
        selector: podLabels(tenant, 'etcd'),
        ports: [client, port('peer', PORTS.etcdPeer)],
      },
    }),
    kube('Service', tenantMetadata(tenant, clientService), { spec: { selector, ports: [client] } }),
  ];
}

function etcdContainer(
  tenant: ResolvedTenant,
  cluster: EtcdMembers,
  settings: WorkloadSettings,
): Container {
  const release = etcdReleaseOf(tenant);
  const { server, peer } = certificates(tenant);
  const isFilled = wasRestored(tenant) || cluster.filledBy !== undefined;
  const flags = {
    ...release.flags,
    'data-dir': DATA.folder,
    'listen-client-urls': clientUrl('0.0.0.0'),
    'listen-peer-urls': `https://0.0.0.0:${PORTS.etcdPeer}`,
    'listen-metrics-urls': `http://0.0.0.0:${PORTS.etcdMetrics}`,
    'client-cert-auth': true,
    'trusted-ca-file': server.ca,
    'cert-file': server.cert,
    'key-file': server.key,
    'peer-client-cert-auth': true,
    'peer-trusted-ca-file': peer.ca,
    'peer-cert-file': peer.cert,
    'peer-key-file': peer.key,
    // Defragmenting, or taking a snapshot from the leader, needs room for a second copy of the
    // database, so the quota is half the volume.
    'quota-backend-bytes': amountOf(tenant.spec.controlPlane.etcd.storage) / 2,
    // A later generation's member that finds no data must never begin an empty cluster.
    'initial-cluster-state': isFilled ? 'existing' : undefined,
  };
  const props = {
    name: 'etcd',
    image: release.image,
    command: ['etcd'],
    args: [
      ...cluster.identity,
      `--advertise-client-urls=${clientUrl(memberHost(tenant, THIS_POD))}`,
    ],
    flags,
    env: [POD_NAME, ...environment(etcdctlVariables(['localhost'], server))],
    // etcd refuses to start when a flag and a variable say the same thing.
    envFrom: isFilled ? undefined : joinEnvironment(tenant),
    ports: [
      tcpPort('client', PORTS.etcdClient),
      tcpPort('peer', PORTS.etcdPeer),
      tcpPort('metrics', PORTS.etcdMetrics),
    ],
    ...probes('metrics', 'HTTP', release.livePath, release.readyPath),
    resources: sizeOf(tenant).etcd,
    volumeMounts: [DATA.mount, ...volumeMounts([server, peer])],
  };
  return container(tenant, props, settings);
}
