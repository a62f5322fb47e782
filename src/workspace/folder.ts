import {
  type Dirent,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join, posix } from 'node:path';
import { type Problem, Refusal } from '../common/diagnostics/diagnostic.js';
import { type Content, decodeText, type FileSet } from '../common/files.js';

/** A file has this ending while it is being written. No GitOps tool takes it for a manifest. */
export const UNFINISHED = '.tenantry-tmp';

type Write = (file: string, content: Content) => void;

/** Calls `writeAll`, and returns when each file that it passed to `write` is on disk. */
export type Writer = (writeAll: (write: Write) => void) => void;

export const writeInTurn: Writer = (writeAll) => writeAll(writeWhole);

/**
 * A folder that we write into. It never follows a symbolic link, so no write or delete can land
 * outside it.
 */
export class Folder implements FileSet {
  readonly paths = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly links = new Set<string>();
  /** Half-written files that a killed run left behind. */
  private readonly leftovers: string[] = [];

  /** `name` is what diagnostics call it. Only the subfolders that `enter` admits are listed. */
  constructor(
    readonly location: string,
    private readonly name: string,
    private readonly enter: (path: string) => boolean = () => true,
  ) {
    const stats = lstatSync(location, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) this.links.add('.');
    if (stats) this.list('.');
  }

  read(path: string): string {
    return decodeText(readFileSync(join(this.location, path))) ?? '';
  }

  /**
   * Whether the file has these very bytes, but for the line ends that Git may have changed on
   * checkout.
   */
  holds(path: string, bytes: Buffer): boolean {
    const found = readFileSync(join(this.location, path));
    return bytes.equals(found) || found.toString().replaceAll('\r\n', '\n') === bytes.toString();
  }

  describe(path: string): string {
    return posix.join(this.name, path);
  }

  /** Throws if something that we must not replace is in the way of one of these files. */
  refuseObstacles(paths: Iterable<string>): void {
    const obstacles = new Set<string>();
    const seen = new Set<string>();
    for (const path of paths) {
      if (this.folders.has(path) || this.links.has(path)) obstacles.add(path);
      for (let parent = posix.dirname(path); !seen.has(parent); parent = posix.dirname(parent)) {
        seen.add(parent);
        if (this.links.has(parent) || this.paths.has(parent)) obstacles.add(parent);
      }
    }
    if (obstacles.size === 0) return;
    throw new Refusal(...[...obstacles].map((path) => this.obstacleAt(path)));
  }

  /**
   * Each file appears whole or not at all. Deletions come last, so that a killed run has lost
   * nothing.
   */
  apply(
    changes: Iterable<readonly [path: string, content: Content | undefined]>,
    writer = writeInTurn,
  ): void {
    for (const path of this.leftovers.splice(0)) this.remove(path);
    const deleted: string[] = [];
    writer((write) => {
      for (const [path, content] of changes) {
        if (content === undefined) deleted.push(path);
        else write(this.makeRoomFor(path), content);
      }
    });
    for (const path of deleted) this.remove(path);
  }

  private obstacleAt(path: string): Problem {
    const at = { file: this.describe(path) };
    if (this.links.has(path)) {
      const message = 'This is a symbolic link, and Tenantry writes through none.';
      return { code: 'symbolic-link', at, message, fix: 'Remove the link.' };
    }
    const message = 'This is in the way of a file that must be written.';
    return { code: 'foreign-file', at, message, fix: 'Move it elsewhere.' };
  }

  /** Makes the folders above a file that is about to be written, and gives its location. */
  private makeRoomFor(path: string): string {
    const folder = posix.dirname(path);
    if (!this.folders.has(folder)) {
      mkdirSync(`${this.location}/${folder}`, { recursive: true });
      for (const parent of parentsOf(path)) this.folders.add(parent);
    }
    this.paths.add(path);
    return `${this.location}/${path}`;
  }

  /** Deletes a file, and each folder above it that this leaves empty. */
  private remove(path: string): void {
    rmSync(join(this.location, path), { force: true });
    this.paths.delete(path);
    for (const parent of parentsOf(path)) {
      const folder = join(this.location, parent);
      if (parent === '.' || !this.folders.has(parent) || readdirSync(folder).length > 0) return;
      rmdirSync(folder);
      this.folders.delete(parent);
    }
  }

  private list(folder: string): void {
    this.folders.add(folder);
    const entries = readdirSync(join(this.location, folder), { withFileTypes: true });
    for (const entry of entries) {
      this.note(folder === '.' ? entry.name : `${folder}/${entry.name}`, entry);
    }
  }

  private note(path: string, entry: Dirent): void {
    if (entry.isDirectory()) {
      if (this.enter(path)) this.list(path);
    } else if (path.endsWith(UNFINISHED)) {
      this.leftovers.push(path);
    } else if (entry.isFile()) {
      this.paths.add(path);
    } else {
      this.links.add(path);
    }
  }
}

/** The file appears whole or not at all. A symbolic link in its place is replaced, not followed. */
export function writeWhole(file: string, content: Content): void {
  writeFileSync(file + UNFINISHED, content, { flag: 'wx' });
  renameSync(file + UNFINISHED, file);
}

/** The folders above a path, from the nearest up to `.`. */
function parentsOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' ? ['.'] : [parent, ...parentsOf(parent)];
}
