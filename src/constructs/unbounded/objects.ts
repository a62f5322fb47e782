import ipaddr from 'ipaddr.js';
import { type DataMap, entryOf, unlessEmpty } from '../../common/data.js';
import { contentHash } from '../../common/hash.js';
import type { Operation } from '../../config/schema/machines.js';
import type { PlatformSpec } from '../../config/schema/platform.js';
import type { Credential, JoinedSite, UnboundedSpec } from '../../config/schema/unbounded.js';
import { type JoinedClass, nodeCIDRsOf } from '../../config/unbounded.js';
import { type KubeObject, kube } from '../../kubernetes/object.js';
import { unspentOperations } from '../../ledger/one-time-actions.js';
import type { Component } from '../component.js';
import { managedMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { formatTaint } from '../workers/node-labels.js';

export const UNBOUNDED_GROUP = 'unbounded-cloud.io';

type Machine = UnboundedSpec['machines'][number];

const OPERATION_KINDS: Readonly<Partial<Record<Operation['action'], string>>> = {
  reboot: 'HostReboot',
  restart: 'NodeReboot',
  'power-off': 'HostPowerOff',
  'power-on': 'HostPowerOn',
  replace: 'HostReplace',
};

const BOOTSTRAP_TOKEN_SECRET = {
  namespace: 'kube-system',
  type: 'bootstrap.kubernetes.io/token',
  keys: ['token-id', 'token-secret'],
};

export function addSite(file: Component, platform: PlatformSpec, joined: JoinedSite): void {
  const { name, podCIDRs, manageCNI, tunnelProtocol, tunnelMTU } = joined;
  const site = platform.sites.find((candidate) => candidate.name === name);
  const spec = {
    nodeCidrs: site ? nodeCIDRsOf(platform, site) : [],
    podCidrAssignments: [{ cidrBlocks: podCIDRs }],
    manageCniPlugin: manageCNI,
    tunnelProtocol,
    tunnelMTU,
  };
  file.include(unboundedObject('Site', name, spec));
}

export function addCredential(file: Component, namespace: string, credential: Credential): void {
  const { site, provider, secret } = credential;
  // A provider's name may hold capitals and underscores, which an object's may not. The hash keeps
  // apart two names that differ only in those.
  const plainProvider = provider.toLowerCase().replace(/[_.]/g, '-');
  const name = `${site}-${plainProvider}-${contentHash([site, provider])}`;
  const auth = secret
    ? { mode: 'ExternalPlugin', secretRef: { name: secret.name, namespace } }
    : { mode: 'WorkloadIdentity' };
  const spec = { siteName: site, provider, auth };
  file.include(unboundedObject('MachineOperationCredential', name, spec), {
    secrets: secret && [{ ref: secret, keys: [], namespace }],
  });
}

/** A MachineClass gets no offerings from us: Unbounded's providers publish theirs, as status. */
export function addClass(file: Component, namespace: string, joined: JoinedClass): void {
  const { name, site, provider, settings, configuration, bootstrapFiles, agent } = joined;
  const addConfigMap = (purpose: string, data: Record<string, string>) => {
    const metadata = managedMetadata(`${name}-${purpose}`, namespace);
    const configMap = kube('ConfigMap', metadata, { immutable: true, data: unlessEmpty(data) });
    file.include(configMap, { hashedName: true });
    return { name: metadata.name, namespace };
  };
  const settingsRef = addConfigMap('settings', settings);
  const filesRef = bootstrapFiles && addConfigMap('files', bootstrapFiles);

  const spec = {
    siteRef: { name: site },
    provider,
    providerConfigRef: { kind: 'ConfigMap', ...settingsRef },
    configurationRef: configuration,
    bootstrap: unlessEmpty({ filesRef, agentArtifact: agent }),
  };
  file.include(unboundedObject('MachineClass', name, spec), {
    references: [
      { kind: 'ConfigMap', namespace, path: ['spec', 'providerConfigRef', 'name'] },
      { kind: 'ConfigMap', namespace, path: ['spec', 'bootstrap', 'filesRef', 'name'] },
    ],
  });
}

export function addMachine(file: Component, tenant: ResolvedTenant, machine: Machine): void {
  const { name, site, image, labels, taints, bmc } = machine;
  const { namespace } = tenant.platform.unbounded;
  const token = tenant.spec.unbounded?.bootstrapToken;
  const pxe = {
    image,
    dhcpLeases: dhcpLeasesOf(tenant, machine),
    redfish: bmc && {
      url: bmc.url,
      username: bmc.username,
      deviceID: bmc.systemID,
      passwordRef: { name: bmc.password.name, namespace, key: bmc.password.key },
    },
  };
  const kubernetes = {
    version: tenant.spec.version,
    bootstrapTokenRef: { name: token?.name },
    nodeLabels: unlessEmpty(labels),
    registerWithTaints: unlessEmpty(taints.map(formatTaint)),
  };
  const secrets = [
    ...(token ? [{ ref: token, ...BOOTSTRAP_TOKEN_SECRET }] : []),
    ...(bmc ? [{ ref: bmc.password, keys: [bmc.password.key], namespace }] : []),
  ];
  const objectLabels = { ...labels, [`${UNBOUNDED_GROUP}/site`]: site };
  file.include(unboundedObject('Machine', name, { pxe, kubernetes }, objectLabels), { secrets });
}

function dhcpLeasesOf({ addresses, platform }: ResolvedTenant, { name, site, mac }: Machine) {
  const allocated = addresses.machines.get(name);
  if (!allocated) return undefined;
  const { address, prefix, gateway } = allocated;
  const subnetMask = ipaddr.IPv4.subnetMaskFromPrefixLength(prefix).toString();
  const nameservers = platform.sites.find((candidate) => candidate.name === site)?.nameservers;
  return [{ mac, ipv4: address, subnetMask, gateway, dns: unlessEmpty(nameservers) }];
}

/**
 * Adds a MachineOperation for each machine whose batch has started. None has a TTL: if Unbounded
 * deleted a finished one, the next sync would make it again, and it would run again.
 */
export function addOperations(file: Component, { spec, record }: ResolvedTenant): void {
  for (const { id, action } of unspentOperations(spec, record)) {
    const run = entryOf(record.runs, id);
    const started = run?.machines.slice(0, run.started) ?? [];
    const labels = { 'tenantry.dev/operation': id };
    for (const machine of started) {
      // Neither part holds a dot, so no two operations share a name.
      const name = `${id}.${machine}`;
      const operation = { operationKind: OPERATION_KINDS[action], machineRef: machine };
      file.include(unboundedObject('MachineOperation', name, operation, labels));
    }
  }
}

/** All of Unbounded's kinds are cluster-scoped. */
function unboundedObject(
  kind: string,
  name: string,
  spec: DataMap,
  labels?: Record<string, string>,
): KubeObject {
  return {
    apiVersion: `${UNBOUNDED_GROUP}/v1alpha3`,
    kind,
    metadata: managedMetadata(name, undefined, { labels }),
    spec,
  };
}
