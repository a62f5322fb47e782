import type { k8s } from 'cdk8s-plus-28';
import { sortedEntries } from '../common/collections.js';
import { unlessEmpty } from '../common/data.js';
import { amountOf } from '../common/quantity.js';
import {
  RESOURCE_NAMES,
  type Resources,
  type WorkloadSettings,
} from '../config/schema/workload.js';
import type { Wire } from '../kubernetes/object.js';
import { type Image, imageOf } from './images.js';
import type { ResolvedTenant } from './resolved.js';

export type Container = Wire<k8s.Container>;

type FlagValue = string | number | boolean;
export type Flags = Readonly<Record<string, FlagValue | readonly FlagValue[] | undefined>>;

export interface ContainerProps extends Omit<Container, 'image' | 'resources'> {
  readonly image: Image;
  /**
   * Flags come after `args`, with the user's `extraArgs` laid over them. Unlike in `args`,
   * `$(NAME)` in a value stays as it is.
   */
  readonly flags?: Flags;
  readonly resources?: Resources;
}

export const RESTRICTED_CONTAINER = {
  allowPrivilegeEscalation: false,
  readOnlyRootFilesystem: true,
  capabilities: { drop: ['ALL'] },
};

/**
 * A container that meets Pod Security `restricted`, unless `props` brings a security context of its
 * own.
 */
export function container(
  tenant: ResolvedTenant,
  props: ContainerProps,
  settings: WorkloadSettings = {},
): Container {
  const { image, args = [], flags, resources, ...others } = props;
  return {
    securityContext: RESTRICTED_CONTAINER,
    terminationMessagePolicy: 'FallbackToLogsOnError',
    ...others,
    image: imageOf(tenant, image, settings.image),
    imagePullPolicy: settings.image?.pullPolicy ?? 'IfNotPresent',
    args: unlessEmpty([...args, ...flagArgs({ ...flags, ...settings.extraArgs })]),
    resources: resourcesOver(resources, settings.resources),
  };
}

/** Writes flags as `--name=value`, sorted by name. A list repeats its flag. */
export function flagArgs(flags: Flags): string[] {
  const args: string[] = [];
  for (const name of Object.keys(flags).sort()) {
    const oneOrMany = flags[name] ?? [];
    for (const value of typeof oneOrMany === 'object' ? oneOrMany : [oneOrMany]) {
      args.push(`--${name}=${unexpanded(String(value))}`);
    }
  }
  return args;
}

/** Escapes `$(NAME)` and `$$`, which the kubelet replaces in arguments and variables. */
function unexpanded(text: string): string {
  return text.includes('$') ? text.replace(/\$(?=[$(])/g, () => '$$') : text;
}

/** A container's variables, sorted by name. Empty ones are left out. */
export function environment(
  variables: Readonly<Record<string, string | undefined>>,
): Wire<k8s.EnvVar>[] {
  return sortedEntries(variables).flatMap(([name, value]) =>
    value ? { name, value: unexpanded(value) } : [],
  );
}

/**
 * Lays one set of resources over another, amount by amount. Where a request would then exceed its
 * limit, the amount from `under` gives way: a user's request of 2Gi raises our limit of 1Gi.
 */
export function resourcesOver(under?: Resources, over?: Resources): Resources | undefined {
  if (!under || !over) return over ?? under;
  const requests = { ...under.requests, ...over.requests };
  const limits = { ...under.limits, ...over.limits };
  for (const name of RESOURCE_NAMES) {
    const exceedsLimit = amountOf(requests[name] ?? '') > amountOf(limits[name] ?? '');
    if (!exceedsLimit) continue;
    if (over.limits?.[name]) requests[name] = limits[name];
    else limits[name] = requests[name];
  }
  return { requests: unlessEmpty(requests), limits: unlessEmpty(limits) };
}
