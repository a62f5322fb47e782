import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { OutputFiles } from './files.js';
import type { Packed } from './packed.js';

/** This many bytes, the output of about fifteen hundred tenants, are kept uncompressed. */
const PLAIN_LIMIT = 2 ** 28;

/** The files of one `add`. */
interface Batch {
  readonly stored: Buffer;
  readonly isCompressed: boolean;
  readonly isOnDisk: boolean;
}

interface Place {
  readonly batch: Batch;
  readonly start: number;
  readonly end: number;
}

/**
 * A whole render's files. None may be written until the last tenant has passed its checks, and ten
 * thousand tenants come to over a gigabyte, so past a limit each tenant's files wait compressed.
 * Only the batch that was read last stays inflated, so read a tenant's files together.
 */
export class Output {
  private readonly places = new Map<string, Place>();
  private size = 0;
  private inflated?: { readonly batch: Batch; readonly bytes: Buffer };

  constructor(private readonly plainLimit = PLAIN_LIMIT) {}

  add({ bytes, sizes, isOnDisk = false }: Packed): void {
    this.size += bytes.length;
    const isCompressed = this.size > this.plainLimit;
    const stored = isCompressed
      ? deflateRawSync(bytes, { level: 1 })
      : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const batch = { stored, isCompressed, isOnDisk };
    let start = 0;
    for (const [path, size] of sizes) {
      this.places.set(path, { batch, start, end: start + size });
      start += size;
    }
  }

  has(path: string): boolean {
    return this.places.has(path);
  }

  keys(): Iterable<string> {
    return this.places.keys();
  }

  isOnDisk(path: string): boolean {
    return this.places.get(path)?.batch.isOnDisk ?? false;
  }

  /** Whether this file was rendered, with bytes that pass the test. */
  matches(path: string, test: (bytes: Buffer) => boolean): boolean {
    const bytes = this.bytesOf(path);
    return bytes !== undefined && test(bytes);
  }

  get(path: string): string | undefined {
    return this.bytesOf(path)?.toString();
  }

  /** Yields these files with their bytes. A path that was not rendered has none. */
  *entries(paths: Iterable<string>): Generator<[string, Buffer | undefined]> {
    for (const path of paths) yield [path, this.bytesOf(path)];
  }

  toMap(paths: Iterable<string> = this.keys()): OutputFiles {
    return new Map([...paths].map((path) => [path, this.get(path) ?? '']));
  }

  private bytesOf(path: string): Buffer | undefined {
    const place = this.places.get(path);
    return place && this.contentOf(place.batch).subarray(place.start, place.end);
  }

  private contentOf(batch: Batch): Buffer {
    if (!batch.isCompressed) return batch.stored;
    if (this.inflated?.batch !== batch) {
      this.inflated = { batch, bytes: inflateRawSync(batch.stored) };
    }
    return this.inflated.bytes;
  }
}
