import { groupBy } from '../common/collections.js';
import { Utf8Writer } from '../common/utf8-writer.js';
import { writeYaml } from '../common/yaml.js';
import type { BuiltObject } from '../kubernetes/built.js';
import { placedName } from '../kubernetes/layers.js';
import {
  flatPath,
  inPartition,
  type PartitionCount,
  partitionFolder,
  rootFolder,
} from './layout.js';
import type { Packed } from './packed.js';

/**
 * A file is ours if it starts with this. It can never change, or older output would stop being
 * recognised.
 */
export const HEADER =
  '# Rendered by Tenantry. Do not edit: change the tenant or the platform, and render again.\n';

/** A merge can put a conflict marker above the header. */
export function isOurs(text: string): boolean {
  return text.replace(/^<{7}.*\n/, '').startsWith(HEADER);
}

const PLATFORM_SYNC = '_platform';

/** Each file's text, by its path within the output folder. */
export type OutputFiles = ReadonlyMap<string, string>;

const scratch = new Utf8Writer();

/** Writes one tenant's objects as files. Without a tenant, the objects are the platform's. */
export function serialise(
  objects: readonly BuiltObject[],
  partitions: PartitionCount,
  tenant?: string,
): Packed {
  const prefix = tenant ? inPartition('', tenant, partitions) : '';
  const byPath = groupBy(objects, (built) =>
    tenant ? tenantFile(built, tenant) : platformFile(built, partitions),
  );
  const sizes = new Map<string, number>();
  const bytes = scratch.collect((out) => {
    for (const [path, members] of byPath) {
      const start = out.length;
      for (const { object } of members) {
        out.text(out.length === start ? HEADER : '---\n');
        writeYaml(out, object);
      }
      sizes.set(prefix + path, out.length - start);
    }
  });
  return { bytes: new Uint8Array(bytes), sizes };
}

function tenantFile({ folder, component, placement }: BuiltObject, tenant: string): string {
  if (folder === 'sync') return `sync/${fileStem(tenant)}.yaml`;
  return `tenants/${tenant}/${placedName(folder, placement)}/${fileStem(component)}.yaml`;
}

function platformFile(
  { folder, component, partition }: BuiltObject,
  count: PartitionCount,
): string {
  if (folder !== 'sync') return `${folder}/${fileStem(component)}.yaml`;
  const syncFolder = partition ? `${partitionFolder(partition)}/sync` : rootFolder(count);
  return `${syncFolder}/${PLATFORM_SYNC}.yaml`;
}

/** Every output has one of these files, whatever its layout. The longer path is first. */
export const ROOT_FILES = [rootFolder(1), rootFolder(undefined)].map(
  (folder) => `${folder}/${PLATFORM_SYNC}.yaml`,
);

/** The tenant that a path in the output belongs to; undefined for the platform's. */
export function tenantOfPath(path: string): string | undefined {
  const flat = flatPath(path);
  const folder = /^tenants\/([^/]+)\//.exec(flat)?.[1];
  if (folder) return folder;
  const stem = /^sync\/([^/]+)\.yaml$/.exec(flat)?.[1];
  return stem && stem !== PLATFORM_SYNC ? nameOfStem(stem) : undefined;
}

/**
 * Flux leaves every cloudbuild.yaml out of its sources (fluxcd/pkg, sourceignore.go). So that one
 * name gets an underscore, which no tenant, group or addon can have.
 */
function fileStem(name: string): string {
  return name === 'cloudbuild' ? 'cloudbuild_' : name;
}

/** The tenant or component that a file is named after, given its name without `.yaml`. */
export function nameOfStem(stem: string): string {
  return stem.replace(/_$/, '');
}
