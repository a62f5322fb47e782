import { type DataMap, unlessEmpty } from '../../common/data.js';
import { familiesOf } from '../../config/network.js';
import type { MachineSpec } from '../../config/schema/providers.js';
import type { ObjectRef } from '../../kubernetes/apis/cluster-api.js';
import type { Component } from '../component.js';
import {
  DEFAULT_SIZE,
  gpuList,
  machineSettingsOf,
  statedMachine,
  statedMachineSettings,
} from '../providers/machine.js';
import { INFRASTRUCTURE_GROUP, type Machine } from '../providers/provider.js';
import { infrastructureOf } from '../providers/registry.js';
import type { ResolvedTenant } from '../resolved.js';
import { clusterMetadata } from './cluster.js';

export interface MachineTemplateProps {
  /** The template's place in the ledger. */
  readonly slot: string;
  /** The template's name, before sealing appends a hash. */
  readonly name: string;
  readonly machine?: MachineSpec;
  /** What `{version}` in the image stands for. */
  readonly version: string;
  /** An address that the machines must be able to answer for, as with kube-vip. */
  readonly virtualAddress?: string;
}

/**
 * Adds the provider's machine template. The object that uses the result must list it in its
 * `references`, so that sealing puts in the hashed name.
 */
export function addMachineTemplate(
  file: Component,
  tenant: ResolvedTenant,
  props: MachineTemplateProps,
): ObjectRef {
  const { slot, name } = props;
  const { provider } = infrastructureOf(tenant);
  const { machine, inputs } = describeMachine(tenant, props);
  const { kind, spec, data } = provider.machineTemplate(machine);
  const header = {
    apiVersion: `${INFRASTRUCTURE_GROUP}/${provider.version}`,
    metadata: clusterMetadata(tenant, name),
  };

  if (data) {
    const dataTemplate = { ...header, kind: data.kind, spec: data.spec };
    file.include(dataTemplate, { template: { slot: `${slot}-data`, inputs } });
  }
  const machineSpec = data ? { ...spec, [data.field]: { name } } : spec;
  const references = data && [
    { kind: data.kind, path: ['spec', 'template', 'spec', data.field, 'name'] },
  ];
  file.include(
    { ...header, kind, spec: { template: { spec: machineSpec } } },
    { template: { slot, inputs }, references },
  );
  return { apiGroup: INFRASTRUCTURE_GROUP, kind, name };
}

/**
 * Describes a machine twice. The provider gets `machine`, with defaults filled in. `inputs` has
 * only what users stated, so that a new default in Tenantry replaces no machine.
 */
function describeMachine(
  tenant: ResolvedTenant,
  { machine: own, version, virtualAddress }: MachineTemplateProps,
): { machine: Machine; inputs: DataMap } {
  const configured = infrastructureOf(tenant);
  const { cpu, memory, disk, instanceType, ...stated } = statedMachine(configured, own);
  const image = stated.image?.replaceAll('{version}', version);
  const gpus = gpuList(stated.gpus);
  const families = familiesOf(tenant.spec.network);
  const fromLedger = tenant.addresses.nodes.length > 0;

  const machine: Machine = {
    cpu: cpu ?? DEFAULT_SIZE.cpu,
    memory: memory ?? DEFAULT_SIZE.memory,
    disk: disk ?? DEFAULT_SIZE.disk,
    image: image ?? '',
    cluster: tenant.name,
    instanceType,
    gpus,
    families,
    fromLedger,
    virtualAddress,
    settings: machineSettingsOf(configured, own) ?? configured.machineSettings,
  };
  const settings = statedMachineSettings(configured, own);
  // Ledgers hold a hash of this: renaming a key, or giving one a default, would replace every
  // machine.
  const inputs = {
    provider: configured.entry.type,
    ...(instanceType ? { instanceType } : { cpu, memory, gpus: unlessEmpty(gpus) }),
    disk,
    image,
    families: families.includes(6) ? families : undefined,
    fromLedger: fromLedger || undefined,
    virtualAddress,
    settings: configured.provider.settingsForImage?.(settings, image ?? '') ?? settings,
  };
  return { machine, inputs };
}
