import type { Construct } from 'constructs';
import { unlessEmpty } from '../../../common/data.js';
import { secondsOf } from '../../../config/schema/common.js';
import { nthAddress, parseAddress } from '../../../ipam/address.js';
import {
  type CertificateSpec,
  certManagerObject,
  type IssuerSpec,
} from '../../../kubernetes/apis/cert-manager.js';
import type { KubeObject } from '../../../kubernetes/object.js';
import { Component } from '../../component.js';
import { CLUSTER_NAME_LABEL, TENANT_LABEL, tenantMetadata } from '../../metadata.js';
import { type Admin, publishedAdminOf, ROOT_ADMIN } from '../../procedures/rotation/admins.js';
import { keyGenerationsOf } from '../../procedures/rotation/generations.js';
import type { ResolvedTenant } from '../../resolved.js';
import { apiAccessOf } from '../exposure/access.js';
import { etcdMembersOf, hostsOf, runningMembersOf } from './etcd/members.js';
import { AUTHORITIES, authorityOf, keyGenerationOf, SIGNING_KEY, secretNameOf } from './keys.js';
import { apiServiceName, nameOf, serviceHost, USERS } from './names.js';
import { HOUR, MINUTE, renewBeforeSeconds } from './schedule.js';

/** The Issuer that signs the CAs and that key pair. */
const SELF_SIGNED = 'self-signed';

/** A certificate that a CA signs for one component. Each renewal gives it a new key. */
export interface Leaf {
  /** Its Certificate and its Secret are named after this, which also tells its CA. */
  readonly name: string;
  readonly commonName: string;
  readonly organization?: string;
  readonly usages: readonly ('client auth' | 'server auth')[];
  /** The host names and addresses that it is valid for. */
  readonly hosts?: readonly string[];
}

/** cert-manager's objects for every key of the control plane. None of the keys enters Git. */
export class Certificates extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, 'control-plane', 'pki');
    this.include(issuer(tenant, nameOf(tenant, SELF_SIGNED), { selfSigned: {} }));
    const { trusted, signing, serving } = keyGenerationsOf(tenant.record);
    for (const generation of trusted) {
      // A rotation's stages prune the keys that sign nothing yet, or any more.
      this.addLastingKeys(tenant, generation, [signing, serving].includes(generation));
    }
    for (const leaf of leavesOf(tenant)) this.include(leafCertificate(tenant, leaf));
  }

  private addLastingKeys(tenant: ResolvedTenant, generation: number, guarded: boolean): void {
    for (const [part, commonName] of Object.entries(AUTHORITIES)) {
      const secretName = secretNameOf(tenant, part, generation);
      this.include(lastingCertificate(tenant, secretName, commonName, true), { guarded });
      this.include(issuer(tenant, secretName, { ca: { secretName } }));
    }
    const signingKey = secretNameOf(tenant, SIGNING_KEY, generation);
    this.include(lastingCertificate(tenant, signingKey, 'service-accounts', false), { guarded });
  }
}

export function leavesOf(tenant: ResolvedTenant): Leaf[] {
  return [...apiLeaves(tenant), ...etcdLeaves(tenant)];
}

const LOOPBACK = ['localhost', '127.0.0.1'];
const CLIENT = ['client auth'] as const;
const BOTH = ['server auth', 'client auth'] as const;

function apiLeaves(tenant: ResolvedTenant): Leaf[] {
  const { endpoint, advertised, konnectivity } = apiAccessOf(tenant);
  const service = apiServiceName(tenant);
  const hosts = [
    ...LOOPBACK,
    'kubernetes',
    'kubernetes.default',
    'kubernetes.default.svc',
    `kubernetes.default.svc.${tenant.spec.network.dnsDomain}`,
    nthAddress(tenant.addresses.serviceCIDRs[0], 1),
    service,
    serviceHost(tenant, service),
    endpoint.host,
    advertised.host,
    ...tenant.spec.controlPlane.certSANs,
  ].filter(Boolean);
  const admin = ({ name, group }: Admin): Leaf => ({
    name,
    commonName: USERS.admin,
    organization: group,
    usages: CLIENT,
  });
  const revocable = [publishedAdminOf(tenant.record)].filter((each) => each !== ROOT_ADMIN);
  return [
    { name: 'apiserver', commonName: 'kube-apiserver', usages: ['server auth'], hosts },
    {
      name: 'konnectivity',
      commonName: USERS.konnectivity,
      usages: BOTH,
      hosts: [konnectivity.host],
    },
    { name: 'kubelet-client', commonName: USERS.kubeletClient, usages: CLIENT },
    { name: 'controller-manager', commonName: USERS.controllerManager, usages: CLIENT },
    { name: 'scheduler', commonName: USERS.scheduler, usages: CLIENT },
    // The publisher installs the tenant's RBAC, so it must be in the group that needs none.
    admin(ROOT_ADMIN),
    ...revocable.map(admin),
    {
      name: 'front-proxy-client',
      commonName: USERS.frontProxy,
      usages: CLIENT,
    },
  ];
}

function etcdLeaves(tenant: ResolvedTenant): Leaf[] {
  const { clientService } = etcdMembersOf(tenant);
  // A wildcard would not do. etcd checks one against a peer's reverse DNS name, whose domain we do
  // not know (client/pkg/transport/listener_tls.go in etcd-io/etcd).
  const peers = hostsOf(...runningMembersOf(tenant));
  const servers = [...LOOPBACK, serviceHost(tenant, clientService), ...peers];
  return [
    { name: 'etcd-server', commonName: 'etcd-server', usages: BOTH, hosts: servers },
    { name: 'etcd-peer', commonName: 'etcd-peer', usages: BOTH, hosts: peers },
    { name: 'etcd-client', commonName: 'etcd-client', usages: CLIENT },
  ];
}

export function leafCertificate(tenant: ResolvedTenant, leaf: Leaf): KubeObject {
  const hosts = [...new Set(leaf.hosts)];
  const isAddress = (host: string) => /^[\d.]+$|:/.test(host) && parseAddress(host) !== undefined;
  const issuedBy = secretNameOf(tenant, authorityOf(leaf.name), keyGenerationOf(tenant, leaf.name));
  return certificate(tenant, secretNameOf(tenant, leaf.name), issuedBy, {
    commonName: leaf.commonName,
    subject: leaf.organization ? { organizations: [leaf.organization] } : undefined,
    dnsNames: unlessEmpty(hosts.filter((host) => !isAddress(host))),
    ipAddresses: unlessEmpty(hosts.filter(isAddress)),
    usages: ['digital signature', ...leaf.usages],
    duration: goDuration(secondsOf(tenant.spec.controlPlane.certificates.duration)),
    renewBefore: goDuration(renewBeforeSeconds(tenant.spec)),
    privateKey: { algorithm: 'ECDSA', size: 256, rotationPolicy: 'Always' },
    secretTemplate: { labels: { [TENANT_LABEL]: tenant.name } },
  });
}

/**
 * cert-manager must renew this with the same key for ever. By default it would replace the key, and
 * lock every node out.
 */
function lastingCertificate(
  tenant: ResolvedTenant,
  name: string,
  commonName: string,
  isCA: boolean,
): KubeObject {
  return certificate(tenant, name, nameOf(tenant, SELF_SIGNED), {
    commonName,
    isCA: isCA || undefined,
    usages: isCA ? ['digital signature', 'cert sign'] : ['digital signature'],
    duration: goDuration(secondsOf(tenant.spec.controlPlane.certificates.caDuration)),
    // Cloud providers that federate with service account tokens want RS256.
    privateKey: isCA
      ? { algorithm: 'ECDSA', size: 256, rotationPolicy: 'Never' }
      : { algorithm: 'RSA', size: 2048, rotationPolicy: 'Never' },
    secretTemplate: { labels: lastingKeyLabels(tenant) },
  });
}

/** Cluster API finds the CA by its label. */
export function lastingKeyLabels(tenant: ResolvedTenant): Record<string, string> {
  return { [TENANT_LABEL]: tenant.name, [CLUSTER_NAME_LABEL]: tenant.name };
}

function issuer(tenant: ResolvedTenant, name: string, spec: IssuerSpec): KubeObject {
  return certManagerObject('Issuer', tenantMetadata(tenant, name), spec);
}

function certificate(
  tenant: ResolvedTenant,
  name: string,
  issuedBy: string,
  spec: Omit<CertificateSpec, 'secretName' | 'issuerRef'>,
): KubeObject {
  return certManagerObject('Certificate', tenantMetadata(tenant, name), {
    ...spec,
    secretName: name,
    issuerRef: { group: 'cert-manager.io', kind: 'Issuer', name: issuedBy },
  });
}

/**
 * Writes a duration as Go prints it. cert-manager writes it back so, and any other form would look
 * like drift.
 */
function goDuration(seconds: number): string {
  const hours = seconds < HOUR ? '' : `${Math.floor(seconds / HOUR)}h`;
  return `${hours}${Math.floor((seconds % HOUR) / MINUTE)}m${seconds % MINUTE}s`;
}
