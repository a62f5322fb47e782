import type { Construct } from 'constructs';
import { controlPlaneReplicas } from '../../../config/control-plane.js';
import { kube } from '../../../kubernetes/object.js';
import { Component } from '../../component.js';
import { container, RESTRICTED_CONTAINER } from '../../container.js';
import { kubernetesImage } from '../../images.js';
import { tenantMetadata } from '../../metadata.js';
import type { ResolvedTenant } from '../../resolved.js';
import { apiAccessOf, httpsUrl } from '../exposure/access.js';
import { featureGateFlags } from '../user-flags.js';
import { type ApiServerPart, optionalParts } from './api-server-parts.js';
import { awaitEtcd } from './etcd/etcdctl.js';
import { clientUrl, hostsOf, runningMembersOf } from './etcd/members.js';
import { SIGNING_KEY } from './keys.js';
import { DRAIN_SECONDS, konnectivityServer } from './konnectivity.js';
import { certificateMount, configMount, extraMounts, volumeMounts } from './mounts.js';
import { nameOf, USERS } from './names.js';
import { addDeployment, kubernetesSettings, probes, tcpPort } from './pods.js';
import { generationMark } from './restore/state.js';
import { restoredApiService } from './restore/switch-over.js';
import { sizeOf } from './sizes.js';
import { minorMark } from './upgrade-order.js';

/** The API servers, each with a konnectivity server in its pod. */
export class ApiServer extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, 'control-plane', 'apiserver');
    const { apiServer } = tenant.spec.controlPlane;
    const name = nameOf(tenant, 'apiserver');
    const config = configMount(name);
    const konnectivity = konnectivityServer(tenant, config);
    const parts = [
      serving(tenant),
      credentials(tenant),
      konnectivity.apiServerPart,
      ...optionalParts(tenant.spec),
    ];
    const mounts = [
      config,
      ...parts.flatMap((part) => part.mounts ?? []),
      ...extraMounts(apiServer.extraMounts),
    ];
    const settings = kubernetesSettings(tenant, apiServer);

    this.include(kube('ConfigMap', tenantMetadata(tenant, name), { data: filesOf(parts) }));

    const server = {
      name: 'kube-apiserver',
      image: kubernetesImage('kube-apiserver', tenant.spec.version),
      command: ['kube-apiserver'],
      flags: Object.fromEntries(parts.flatMap((part) => Object.entries(part.flags ?? {}))),
      ports: [tcpPort('https', apiAccessOf(tenant).advertised.port)],
      // Restarting an API server does nothing for an etcd that is down.
      ...probes('https', 'HTTPS', '/livez?exclude=etcd', '/readyz'),
      // The program carries this capability as a file attribute, and cannot be executed without it
      // (build/server-image/kube-apiserver/Dockerfile in kubernetes/kubernetes).
      securityContext: {
        ...RESTRICTED_CONTAINER,
        capabilities: { drop: ['ALL'], add: ['NET_BIND_SERVICE'] },
      },
      resources: sizeOf(tenant).apiServer,
      volumeMounts: volumeMounts(mounts),
    };
    // kube-apiserver exits if etcd does not answer within 20 seconds of its start (`dialTimeout` in
    // pkg/storage/storagebackend/factory/etcd3.go of kubernetes/apiserver).
    const wait = awaitEtcd(tenant, { resources: apiServer.resources }, etcdHosts(tenant));
    addDeployment(this, tenant, {
      component: 'apiserver',
      replicas: controlPlaneReplicas(tenant.spec),
      settings,
      moreLabels: { ...generationMark(tenant), ...minorMark(tenant) },
      initContainers: [wait.container],
      containers: [container(tenant, server, settings), konnectivity.container],
      mounts: [...mounts, ...konnectivity.mounts, ...wait.mounts],
      // Requests in flight get their full minute.
      terminationGracePeriodSeconds: DRAIN_SECONDS + 70,
    });
    const service = restoredApiService(tenant);
    if (service) this.include(service);
  }
}

function filesOf(parts: readonly ApiServerPart[]): Record<string, string> {
  const files: Record<string, string> = {};
  for (const part of parts) {
    for (const [name, text] of Object.entries(part.files ?? {})) {
      if (text !== undefined) files[name] = text;
    }
  }
  return files;
}

function etcdHosts(tenant: ResolvedTenant): string[] {
  return hostsOf(...runningMembersOf(tenant));
}

function serving(tenant: ResolvedTenant): ApiServerPart {
  const { endpoint, advertised } = apiAccessOf(tenant);
  return {
    flags: {
      'advertise-address': advertised.host || undefined,
      'secure-port': advertised.port,
      'external-hostname': endpoint.host,
      // The replicas share one address, so each one that stopped would erase it from the
      // `kubernetes` Service. The publisher writes those endpoints instead.
      'endpoint-reconciler-type': advertised.host ? 'none' : undefined,
      'service-cluster-ip-range': tenant.addresses.serviceCIDRs.join(','),
      'service-account-issuer': `https://kubernetes.default.svc.${tenant.spec.network.dnsDomain}`,
      'service-account-jwks-uri': `${httpsUrl(endpoint)}/openid/v1/jwks`,
      'authorization-mode': 'Node,RBAC',
      'enable-bootstrap-token-auth': true,
      'allow-privileged': true,
      'kubelet-preferred-address-types': 'InternalIP,InternalDNS,Hostname',
      ...featureGateFlags(tenant.spec.controlPlane),
      profiling: false,
      'shutdown-delay-duration': `${DRAIN_SECONDS}s`,
      'shutdown-send-retry-after': true,
      'shutdown-watch-termination-grace-period': '10s',
    },
  };
}

function credentials(tenant: ResolvedTenant): ApiServerPart {
  const server = certificateMount(tenant, 'apiserver');
  const etcd = certificateMount(tenant, 'etcd-client');
  const kubelet = certificateMount(tenant, 'kubelet-client');
  const proxy = certificateMount(tenant, 'front-proxy-client');
  const signing = certificateMount(tenant, SIGNING_KEY);
  return {
    mounts: [server, etcd, kubelet, proxy, signing],
    flags: {
      'client-ca-file': server.ca,
      'tls-cert-file': server.cert,
      'tls-private-key-file': server.key,
      'etcd-servers': etcdHosts(tenant).map(clientUrl).join(','),
      'etcd-cafile': etcd.ca,
      'etcd-certfile': etcd.cert,
      'etcd-keyfile': etcd.key,
      'kubelet-client-certificate': kubelet.cert,
      'kubelet-client-key': kubelet.key,
      'proxy-client-cert-file': proxy.cert,
      'proxy-client-key-file': proxy.key,
      'requestheader-client-ca-file': proxy.ca,
      'requestheader-allowed-names': USERS.frontProxy,
      'requestheader-username-headers': 'X-Remote-User',
      'requestheader-group-headers': 'X-Remote-Group',
      'requestheader-extra-headers-prefix': 'X-Remote-Extra-',
      'service-account-key-file': signing.trusted,
      'service-account-signing-key-file': signing.key,
    },
  };
}
