import { sortedEntries } from '../../common/collections.js';
import { resolverPort } from '../../config/schema/system.js';
import { nthAddress } from '../../ipam/address.js';
import { kube } from '../../kubernetes/object.js';
import { grant, serviceAccount } from '../../kubernetes/rbac.js';
import type { Component } from '../component.js';
import {
  type Container,
  type ContainerProps,
  container,
  RESTRICTED_CONTAINER,
} from '../container.js';
import { apiAccessOf } from '../control-plane/exposure/access.js';
import { kubernetesImage } from '../images.js';
import { managedMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { RESTRICTED_POD } from '../workload.js';
import { addSystemDeployment, SYSTEM_NAMESPACE } from './workload.js';

const NAME = 'coredns';
/**
 * Users' own network policies select DNS by this label and port 53, so both are the customary ones.
 */
const SELECTOR = { 'k8s-app': 'kube-dns' };
const DNS_PORT = 53;
const METRICS_PORT = 9153;
const HEALTH_PORT = 8080;
const READY_PORT = 8181;
const REVERSE_ZONES = 'in-addr.arpa ip6.arpa';

const PORTS = [
  { name: 'dns', port: DNS_PORT, protocol: 'UDP' },
  { name: 'dns-tcp', port: DNS_PORT, protocol: 'TCP' },
  { name: 'metrics', port: METRICS_PORT, protocol: 'TCP' },
];

const PERMISSIONS = [
  {
    apiGroups: [''],
    resources: ['endpoints', 'namespaces', 'pods', 'services'],
    verbs: ['list', 'watch'],
  },
  { apiGroups: ['discovery.k8s.io'], resources: ['endpointslices'], verbs: ['list', 'watch'] },
];

/** As in a cluster that kubeadm makes, DNS has the tenth address of the Service network. */
export function clusterDnsAddress({ addresses }: ResolvedTenant): string {
  return nthAddress(addresses.serviceCIDRs[0], 10);
}

export function addCoreDns(file: Component, tenant: ResolvedTenant): void {
  const metadata = managedMetadata(NAME, SYSTEM_NAMESPACE);
  file.addAll(grant(managedMetadata('system:coredns'), PERMISSIONS, serviceAccount(metadata)));
  file.include(kube('ConfigMap', metadata, { data: { Corefile: corefile(tenant) } }));
  file.include(
    kube('Service', managedMetadata('kube-dns', SYSTEM_NAMESPACE, { labels: SELECTOR }), {
      spec: {
        clusterIP: clusterDnsAddress(tenant),
        selector: SELECTOR,
        ports: PORTS.map((port) => ({ ...port, targetPort: port.port })),
      },
    }),
  );
  const apiPort = { port: apiAccessOf(tenant).advertised.port, protocol: 'TCP' };
  addSystemDeployment(file, tenant, {
    name: NAME,
    selector: SELECTOR,
    settings: tenant.spec.system.coreDNS,
    pod: {
      // This lets any build of the image bind its port, with or without a file capability.
      securityContext: {
        ...RESTRICTED_POD,
        sysctls: [{ name: 'net.ipv4.ip_unprivileged_port_start', value: String(DNS_PORT) }],
      },
      containers: [server(tenant)],
      volumes: [{ name: 'config', configMap: { name: NAME } }],
    },
    // The policy names ports but no peers. Under Cilium no address block matches a node, and pods
    // on the host's network send queries too.
    policy: {
      policyTypes: ['Ingress', 'Egress'],
      ingress: [{ ports: PORTS.map(({ port, protocol }) => ({ port, protocol })) }],
      egress: [{ ports: [apiPort, ...upstreamPorts(tenant)] }],
    },
  });
}

function server(tenant: ResolvedTenant): Container {
  const props: ContainerProps = {
    name: NAME,
    image: kubernetesImage('coredns/coredns', tenant.record.defaults.components.coredns),
    args: ['-conf', '/etc/coredns/Corefile'],
    ports: PORTS.map(({ name, port, protocol }) => ({ name, containerPort: port, protocol })),
    resources: { requests: { cpu: '100m', memory: '70Mi' }, limits: { memory: '170Mi' } },
    livenessProbe: {
      httpGet: { path: '/health', port: HEALTH_PORT },
      timeoutSeconds: 5,
      failureThreshold: 10,
    },
    readinessProbe: { httpGet: { path: '/ready', port: READY_PORT }, periodSeconds: 5 },
    // The upstream program carries this capability as a file attribute, and cannot be started
    // without it.
    securityContext: {
      ...RESTRICTED_CONTAINER,
      capabilities: { drop: ['ALL'], add: ['NET_BIND_SERVICE'] },
    },
    volumeMounts: [{ name: 'config', mountPath: '/etc/coredns', readOnly: true }],
  };
  return container(tenant, props, tenant.spec.system.coreDNS);
}

function corefile({ spec }: ResolvedTenant): string {
  const { upstreams = ['/etc/resolv.conf'], zones } = spec.system.coreDNS;
  const { dnsDomain } = spec.network;
  const probes = [block(`health :${HEALTH_PORT}`, ['lameduck 5s']), `ready :${READY_PORT}`];
  const clusterPlugins = [
    block(`kubernetes ${dnsDomain} ${REVERSE_ZONES}`, [
      'pods insecure',
      `fallthrough ${REVERSE_ZONES}`,
      'ttl 30',
    ]),
    'loadbalance',
  ];
  const blocks = [serverBlock('.', upstreams, [...probes, ...clusterPlugins])];
  for (const [zone, resolvers] of sortedEntries(zones)) {
    // CoreDNS gives a query only to the block of the longest matching zone. So the block for a zone
    // such as "local", which holds cluster.local, must answer for the cluster's names too.
    const holdsClusterNames = dnsDomain.endsWith(`.${zone}`) || /(?:in-addr|ip6)\.arpa$/.test(zone);
    blocks.push(serverBlock(zone, resolvers, holdsClusterNames ? clusterPlugins : []));
  }
  return `${blocks.join('\n')}\n`;
}

function serverBlock(
  zone: string,
  resolvers: readonly string[],
  plugins: readonly string[],
): string {
  const lines = ['errors', `prometheus :${METRICS_PORT}`, 'cache 30', ...plugins];
  if (resolvers.length > 0) {
    lines.push(block(`forward . ${resolvers.join(' ')}`, ['max_concurrent 1000']), 'loop');
  }
  return block(`${zone}:${DNS_PORT}`, lines);
}

function block(head: string, lines: readonly string[]): string {
  const indented = lines.join('\n').replace(/^/gm, '    ');
  return `${head} {\n${indented}\n}`;
}

/** The ports of the resolvers that CoreDNS forwards to. */
function upstreamPorts({ spec }: ResolvedTenant) {
  const { upstreams, zones } = spec.system.coreDNS;
  const resolvers = [...(upstreams ?? []), ...Object.values(zones).flat()];
  const ports = new Set(resolvers.flatMap((resolver) => resolverPort(resolver) ?? []));
  // Without upstreams, CoreDNS forwards to the node's own resolvers.
  if (!upstreams) ports.add(DNS_PORT);
  const ascending = [...ports].sort((a, b) => a - b);
  return ascending.flatMap((port) => [
    { port, protocol: 'UDP' },
    { port, protocol: 'TCP' },
  ]);
}
