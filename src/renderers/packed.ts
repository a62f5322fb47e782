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
