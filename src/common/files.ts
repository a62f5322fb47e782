/**
 * Text files under one folder, on disk or in a commit. Paths are relative to it, with forward
 * slashes.
 */
export interface FileSet {
  readonly paths: ReadonlySet<string>;
  read(path: string): string;
  /** What a diagnostic calls the file. */
  describe(path: string): string;
}

export type Content = string | Uint8Array;

/** Files to write; `undefined` deletes one. */
export type FileChanges = ReadonlyMap<string, string | undefined>;

export const NO_FILES: FileSet = { paths: new Set(), read: () => '', describe: (path) => path };

/**
 * Decodes text as people's tools save it: UTF-8 or PowerShell's UTF-16, with or without a byte
 * order mark or CRLF. Returns undefined for bytes that are neither.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const decoder = new TextDecoder(encodingOf(bytes), { fatal: true });
    return decoder.decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    return undefined;
  }
}

/** Without a byte order mark, UTF-16 shows in the zero byte of its first ASCII character. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  if (first !== 0 && second === 0) return 'utf-16le';
  if (first === 0 && second !== undefined && second !== 0) return 'utf-16be';
  return 'utf-8';
}

/** Whether the operating system refused a call, optionally with this code, such as `ENOENT`. */
export function isSystemError(error: unknown, code?: string): error is NodeJS.ErrnoException {
  return (
    error instanceof Error &&
    'syscall' in error &&
    'code' in error &&
    (code === undefined || error.code === code)
  );
}

/** Gives undefined if the operating system refuses a call that `work` makes. */
export function unlessSystemError<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}
