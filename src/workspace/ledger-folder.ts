import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../common/diagnostics/diagnostic.js';
import type { FileChanges, FileSet } from '../common/files.js';
import { Folder } from './folder.js';

export const LEDGER_FOLDER = 'ledger';

/**
 * This file holds all that is to be written, until it is. Once it exists the new ledger counts,
 * even if the run is killed after writing a tenant's file and before its pool's.
 */
const JOURNAL = '.journal.json';
const journal = z.array(
  z.tuple([z.string().regex(/^(?:tenants|pools)\/[\w.-]+\.yaml$/), z.string().nullable()]),
);

/**
 * The ledger on disk, written all or nothing. A change that a killed run left half done reads as
 * done.
 */
export class LedgerFolder implements FileSet {
  readonly paths: ReadonlySet<string>;
  /** What a killed run has still to write. */
  readonly unfinished: FileChanges;
  private readonly folder: Folder;

  constructor(root: string) {
    this.folder = new Folder(join(root, LEDGER_FOLDER), LEDGER_FOLDER);
    this.folder.refuseObstacles([JOURNAL, 'tenants/*', 'pools/*']);
    this.unfinished = this.folder.paths.has(JOURNAL) ? this.readJournal() : new Map();
    const isDeleted = (path: string) =>
      this.unfinished.has(path) && this.unfinished.get(path) === undefined;
    const exists = (path: string) => path !== JOURNAL && !isDeleted(path);
    this.paths = new Set([...this.folder.paths, ...this.unfinished.keys()].filter(exists));
  }

  read(path: string): string {
    return this.unfinished.get(path) ?? this.folder.read(path);
  }

  describe(path: string): string {
    return this.folder.describe(path);
  }

  write(changes: FileChanges): void {
    const all = new Map([...this.unfinished, ...changes]);
    this.folder.refuseObstacles(all.keys());
    if (all.size > 0) this.folder.apply(new Map([[JOURNAL, JSON.stringify([...all])]]));
    this.folder.apply(all);
    if (this.folder.paths.has(JOURNAL)) this.folder.apply(new Map([[JOURNAL, undefined]]));
  }

  private readJournal(): FileChanges {
    try {
      const entries = journal.parse(JSON.parse(this.folder.read(JOURNAL)));
      return new Map(entries.map(([path, text]) => [path, text ?? undefined]));
    } catch {
      throw new Refusal({
        code: 'ledger-invalid',
        at: { file: this.describe(JOURNAL) },
        message: 'The journal of an interrupted render is damaged.',
        fix: 'Delete it, restore ledger/ from Git, and render again.',
      });
    }
  }
}
