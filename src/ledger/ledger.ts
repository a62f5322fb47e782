import { lazy } from '../common/collections.js';
import { Refusal } from '../common/diagnostics/diagnostic.js';
import { type FileChanges, type FileSet, NO_FILES } from '../common/files.js';
import type { SourceFile } from '../config/source.js';
import type { Allocation } from '../ipam/allocation.js';
import { formatPoolFile, parsePoolFile } from './pool-file.js';
import type { TenantRecord } from './record.js';
import { formatTenantFile, parseTenantFile, REPAIR_FIX, refuseUnreadable } from './tenant-file.js';

/** Allocations by the name of their pool. */
export type Pools = ReadonlyMap<string, readonly Allocation[]>;

interface Entry {
  readonly record: () => TenantRecord;
  /** The files that the record was read from, unless it has been replaced since. */
  readonly origin?: FileSet;
  readonly file?: () => SourceFile;
}

const LEDGER_FILE = /^(tenants|pools)\/([^/]+)\.yaml$/;
export const tenantPath = (name: string) => `tenants/${name}.yaml`;
export const poolPath = (name: string) => `pools/${name}.yaml`;

/**
 * The ledger at one moment. Files are parsed when first needed; a damaged one then throws a
 * `Refusal`.
 */
export class Ledger {
  static readonly EMPTY = Ledger.read(NO_FILES);

  private constructor(
    private readonly entries: ReadonlyMap<string, Entry>,
    private readonly readPools: () => Pools,
  ) {}

  /** Where a file has the same text as in `similar`, the two share one record, parsed once. */
  static read(files: FileSet, similar?: Ledger): Ledger {
    const source = (path: string) => ({ path: files.describe(path), text: files.read(path) });
    const entry = (name: string): Entry => {
      const file = lazy(() => source(tenantPath(name)));
      const twin = similar?.entries.get(name);
      const read = () =>
        twin?.file?.().text === file().text ? twin.record() : parseTenantFile(name, file());
      return { origin: files, file, record: lazy(read) };
    };
    const entries = new Map(namesIn(files, 'tenants').map((name) => [name, entry(name)]));
    const pool = (name: string) => readPool(source(poolPath(name)));
    const readPools = () => new Map(namesIn(files, 'pools').map((name) => [name, pool(name)]));
    return new Ledger(entries, lazy(readPools));
  }

  get pools(): Pools {
    return this.readPools();
  }

  /** The names of the tenants that have a record, in order. */
  get names(): string[] {
    return [...this.entries.keys()].sort();
  }

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  tenant(name: string): TenantRecord | undefined {
    return this.entries.get(name)?.record();
  }

  withTenants(records: Iterable<TenantRecord>): Ledger {
    const entries = new Map(this.entries);
    for (const record of records) entries.set(record.name, { record: () => record });
    return new Ledger(entries, this.readPools);
  }

  withoutTenants(names: Iterable<string>): Ledger {
    const entries = new Map(this.entries);
    for (const name of names) entries.delete(name);
    return new Ledger(entries, this.readPools);
  }

  /** Replaces every pool's allocations. */
  withPools(pools: Pools): Ledger {
    return new Ledger(this.entries, () => pools);
  }

  /** What must be written and deleted for `files` to hold this ledger. */
  changesTo(files: FileSet): FileChanges {
    const changes = new Map<string, string | undefined>();
    const kept = new Set<string>();
    const keep = (path: string, text: string) => {
      kept.add(path);
      const isUpToDate = files.paths.has(path) && files.read(path) === text;
      if (!isUpToDate) changes.set(path, text);
    };
    for (const [name, { origin, record }] of this.entries) {
      // A record that still comes from these files is kept without being parsed.
      if (origin === files) kept.add(tenantPath(name));
      else keep(tenantPath(name), formatTenantFile(record()));
    }
    for (const [name, allocations] of this.pools) {
      if (allocations.length > 0) keep(poolPath(name), formatPoolFile(name, allocations));
    }
    for (const path of files.paths) {
      if (LEDGER_FILE.test(path) && !kept.has(path)) changes.set(path, undefined);
    }
    return changes;
  }
}

function namesIn(files: FileSet, folder: 'tenants' | 'pools'): string[] {
  return [...files.paths].sort().flatMap((path) => {
    const [, parent, name] = LEDGER_FILE.exec(path) ?? [];
    return parent === folder && name ? [name] : [];
  });
}

function readPool(file: SourceFile): Allocation[] {
  refuseUnreadable(file);
  const { allocations, problems } = parsePoolFile(file.text);
  if (problems.length === 0) return allocations;
  throw new Refusal(
    ...problems.map(({ line, message }) => ({
      code: 'ledger-invalid' as const,
      at: { file: file.path, line, column: 1 },
      message: `The pool's ledger is damaged: ${message}.`,
      fix: REPAIR_FIX,
    })),
  );
}
