import { closeSync, constants, openSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { unlessSystemError } from '../common/files.js';
import { digestOf } from '../common/hash.js';
import { builtInProviders, type ProviderRegistry } from '../constructs/providers/registry.js';
import { type Builder, buildFiles, type Job, type TenantFiles } from '../pipeline/builder.js';
import { fingerprintAfter, fingerprintBefore } from '../pipeline/fingerprint.js';
import type { TenantInput } from '../pipeline/outcome.js';
import type { Packed } from '../renderers/packed.js';
import { CacheFile } from './cache-file.js';
import { countSelected, type Workspace } from './workspace.js';

/** Fewer are built in a moment anyway. */
const FEWEST_TENANTS = 50;

/** Only a command that writes the output may `update` the cache. */
export type CacheUse = 'read' | 'update';

/** A tenant's build, but for the bytes of its files. Those are in the output folder already. */
interface Build extends Omit<TenantFiles, 'files'> {
  readonly sizes: Packed['sizes'];
  readonly digest: string;
}

interface Entry {
  readonly fingerprint: string;
  /** The path and size of one of the tenant's files. */
  readonly sample: readonly [string, number] | undefined;
  /** A `Build`, which stays serialised until it is needed. */
  readonly build: Uint8Array;
}

/** By the tenant's name. */
type Entries = Map<string, Entry>;

/**
 * What the last render of each tenant gave. A build is skipped only if this very program made it,
 * from the same input, and every byte of its files is on disk. The rules still judge every tenant.
 */
export class BuildCache {
  static open(
    workspace: Workspace,
    programDigest: () => string,
    use: CacheUse,
  ): BuildCache | undefined {
    // Nothing tells what a user's own code reads.
    if (workspace.providers !== builtInProviders) return undefined;
    if (countSelected(workspace) < FEWEST_TENANTS) return undefined;
    const file = CacheFile.of<Entries>(workspace.root, 'builds', programDigest());
    return file && new BuildCache(workspace, file, use);
  }

  private readonly entries: Entries;
  private readonly output: string;
  private hasNews = false;

  private constructor(
    private readonly workspace: Workspace,
    private readonly file: CacheFile<Entries>,
    private readonly use: CacheUse,
  ) {
    this.entries = file.read() ?? new Map();
    this.output = resolve(workspace.root, workspace.fleet.platform.spec.output);
  }

  /** Leaves to `builder` only the tenants whose input has changed. */
  before(builder: Builder): Builder {
    return (jobs, providers) => this.build(jobs, providers, builder);
  }

  save(): void {
    if (!this.hasNews) return;
    const { byName } = this.workspace.fleet;
    this.file.write(new Map([...this.entries].filter(([name]) => byName.has(name))));
  }

  private *build<Each extends Job>(
    jobs: readonly Each[],
    providers: ProviderRegistry,
    builder: Builder,
  ): Iterable<[Each, TenantFiles]> {
    const recalled = new Map(jobs.map((job) => [job, this.recall(job.input)]));
    const changed = jobs.filter((job) => !recalled.get(job));
    const built = builder(changed, providers)[Symbol.iterator]();
    try {
      for (const [job, earlier] of recalled) {
        if (earlier) {
          const { input } = job;
          yield [job, this.withFilesOnDisk(earlier) ?? buildFiles(input, providers)];
          continue;
        }
        const next = built.next();
        if (next.done) throw new Error('The builder has left out a tenant.');
        const [, result] = next.value;
        if (this.use === 'update') this.note(job.input, result);
        yield [job, result];
      }
    } finally {
      built.return?.();
    }
  }

  private recall(input: TenantInput): Entry | undefined {
    const entry = this.entries.get(input.tenant.name);
    if (!entry || !this.hasSample(entry)) return undefined;
    return entry.fingerprint === fingerprintBefore(input) ? entry : undefined;
  }

  /** Shows early that the output was deleted or has other line ends, so that threads can build it. */
  private hasSample({ sample }: Entry): boolean {
    if (!sample) return true;
    const [path, size] = sample;
    return unlessSystemError(() => statSync(`${this.output}/${path}`))?.size === size;
  }

  private note(input: TenantInput, { files, ...rest }: TenantFiles): void {
    const build: Build = { ...rest, sizes: files.sizes, digest: digestOf(files.bytes) };
    const fingerprint = fingerprintAfter(input, rest.outcome);
    const [sample] = files.sizes;
    this.entries.set(input.tenant.name, { fingerprint, sample, build: serialize(build) });
    this.hasNews = true;
  }

  private withFilesOnDisk({ build }: Entry): TenantFiles | undefined {
    const { sizes, digest, ...rest }: Build = deserialize(build);
    const bytes = unlessSystemError(() => readExactly(this.output, sizes));
    if (!bytes || digestOf(bytes) !== digest) return undefined;
    return { ...rest, files: { bytes, sizes, isOnDisk: true } };
  }
}

/** These files, one after another, if each has the size given. */
function readExactly(folder: string, sizes: Packed['sizes']): Packed['bytes'] | undefined {
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  // Asking for one byte more shows a file that has grown.
  const bytes = Buffer.allocUnsafeSlow(total + 1);
  let end = 0;
  for (const [path, size] of sizes) {
    // Without the second flag, a named pipe in the file's place would be waited for.
    const descriptor = openSync(`${folder}/${path}`, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      if (readSync(descriptor, bytes, end, size + 1, 0) !== size) return undefined;
    } finally {
      closeSync(descriptor);
    }
    end += size;
  }
  return bytes.subarray(0, total);
}
