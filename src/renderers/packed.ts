import type { Content } from '../common/files.js';

/**
 * Several files, one after another. As bytes they are outside the heap, where the garbage collector
 * would copy them again and again.
 */
export interface Packed {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Each file's path and length in bytes. */
  readonly sizes: ReadonlyMap<string, number>;
  /** Set if the bytes were read from the output folder, and so need not be compared with it. */
  readonly isOnDisk?: boolean;
}

export function packed(files: ReadonlyMap<string, Content>): Packed {
  const sizes = new Map([...files].map(([path, content]) => [path, Buffer.byteLength(content)]));
  const bytes = Buffer.allocUnsafeSlow(totalOf(sizes));
  let end = 0;
  for (const content of files.values()) {
    end += typeof content === 'string' ? bytes.write(content, end) : content.copy(bytes, end);
  }
  return { bytes, sizes };
}

export function* unpacked({ bytes, sizes }: Packed): Generator<[string, Buffer]> {
  let start = bytes.byteOffset;
  for (const [path, size] of sizes) {
    yield [path, Buffer.from(bytes.buffer, start, size)];
    start += size;
  }
}

export function totalOf(sizes: Packed['sizes']): number {
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}
