import type { Diagnostic } from '../common/diagnostics/diagnostic.js';
import type { ProviderRegistry } from '../constructs/providers/registry.js';
import type { BuiltObject } from '../kubernetes/built.js';
import { serialise } from '../renderers/files.js';
import type { PartitionCount } from '../renderers/layout.js';
import { oversized } from '../renderers/object-sizes.js';
import type { Packed } from '../renderers/packed.js';
import { buildTenant, type Outcome, type TenantInput } from './outcome.js';

export interface Serialised {
  readonly files: Packed;
  readonly oversized: readonly Diagnostic[];
}

export interface TenantFiles extends Serialised {
  readonly outcome: Outcome;
}

export interface Job {
  readonly input: TenantInput;
}

/** Builds many tenants into files, and yields each job with its result, in the order given. */
export type Builder = <Each extends Job>(
  jobs: readonly Each[],
  providers: ProviderRegistry,
) => Iterable<readonly [Each, TenantFiles]>;

export const buildInTurn: Builder = function* (jobs, providers) {
  for (const job of jobs) yield [job, buildFiles(job.input, providers)];
};

export function buildFiles(input: TenantInput, providers: ProviderRegistry): TenantFiles {
  const { outcome, objects, others } = buildTenant(input, providers);
  const { name, platform } = input.tenant;
  return { outcome, ...serialised([...objects, ...others], platform.gitops.partitions, name) };
}

/** Without a tenant, the objects are the platform's. */
export function serialised(
  objects: readonly BuiltObject[],
  partitions: PartitionCount,
  tenant?: string,
): Serialised {
  const files = serialise(objects, partitions, tenant);
  return { files, oversized: oversized(objects, files) };
}
