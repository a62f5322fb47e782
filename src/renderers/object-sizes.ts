import { isMap } from '../common/data.js';
import type { Diagnostic } from '../common/diagnostics/diagnostic.js';
import { type BuiltObject, fileNameOf } from '../kubernetes/built.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { Packed } from './packed.js';

const MIB = 2 ** 20;
/** `MaxRequestBodyBytes` in kubernetes/apiserver, pkg/server/config.go. No flag raises it. */
export const LARGEST_REQUEST = 3 * MIB;
/** The default of etcd's `--max-request-bytes`. */
const LARGEST_IN_ETCD = 1.5 * MIB;
const LARGEST_CONFIG_MAP = MIB;
/** A smaller file holds no object that is too large, however much JSON has to escape. */
const WORTH_MEASURING = LARGEST_CONFIG_MAP / 3;

/** The objects that a cluster would not take. `files` are the same objects, serialised. */
export function oversized(objects: readonly BuiltObject[], files: Packed): Diagnostic[] {
  if (![...files.sizes.values()].some((size) => size > WORTH_MEASURING)) return [];
  return objects.flatMap((built) => {
    const { object } = built;
    const bytes = Buffer.byteLength(JSON.stringify(object));
    const limit = limitPassedBy(object, bytes);
    if (!limit) return [];
    return {
      severity: limit.severity,
      code: 'object-too-large',
      message:
        `The ${object.kind} "${object.metadata.name}" in ${fileNameOf(built)} takes ` +
        `${(bytes / MIB).toFixed(1)} MiB, and ${limit.rule}.`,
      fix: 'Split it, or move the bulk into a chart or an image.',
    };
  });
}

function limitPassedBy(object: KubeObject, bytes: number) {
  if (bytes > LARGEST_REQUEST) {
    return { severity: 'error', rule: 'an API server takes at most 3 MiB' } as const;
  }
  if (object.kind === 'ConfigMap' && dataBytesOf(object) > LARGEST_CONFIG_MAP) {
    return { severity: 'error', rule: 'a ConfigMap holds at most 1 MiB' } as const;
  }
  if (bytes <= LARGEST_IN_ETCD) return undefined;
  return { severity: 'warning', rule: 'etcd stores at most 1.5 MiB by default' } as const;
}

function dataBytesOf({ data, binaryData }: KubeObject): number {
  const total = (values: unknown, encoding: BufferEncoding) =>
    Object.values(isMap(values) ? values : {}).reduce<number>(
      (sum, value) => sum + Buffer.byteLength(String(value), encoding),
      0,
    );
  return total(data, 'utf8') + total(binaryData, 'base64');
}
