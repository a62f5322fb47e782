/**
 * Several files, one after another. As bytes they are outside the heap, where the garbage collector
 * would copy them again and again.
 */
export interface Packed {
  readonly bytes: Uint8Array;
  /** Each file's path and length in bytes. */
  readonly sizes: ReadonlyMap<string, number>;
  /** Set if the bytes were read from the output folder, and so need not be compared with it. */
  readonly isOnDisk?: boolean;
}

/** Copies the bytes into memory that all threads see, so that a message need not carry them. */
export function packed(bytes: Uint8Array, sizes: Packed['sizes']): Packed {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return { bytes: shared, sizes };
}
