import { posix, resolve } from 'node:path';
import { type OutputFiles, ROOT_FILES, tenantOfPath } from '../renderers/files.js';
import type { Output } from '../renderers/output.js';
import { baseRef, fleetAt } from './baseline.js';
import { Folder } from './folder.js';
import { filesAt, isBlobOf, readBlobs } from './git.js';
import type { Workspace } from './workspace.js';

/** As much of a workspace as tells where the baseline's output is. */
export type Located = Pick<Workspace, 'root' | 'fleet' | 'base' | 'baseline' | 'ledger'>;

/** Two states of the output. Files that are the same in both may be left out of both. */
export interface Comparison {
  readonly before: OutputFiles;
  readonly after: OutputFiles;
  /** The paths that were left out. */
  readonly unchanged: Iterable<string>;
  readonly engine: 'flux' | 'argocd';
}

/** The output that may be live. */
export interface BaseOutput {
  /** What the plan calls it, such as "the output at HEAD". */
  readonly name: string;
  /** Compares it with a render of the platform and of the tenants in `scope`, by default all. */
  compare(files: Output, scope?: ReadonlySet<string>): Comparison;
}

/**
 * Finds the output where the baseline is: at `base`, by default at HEAD, and outside Git on disk.
 */
export function baseOutput(workspace: Located): BaseOutput {
  const { root, fleet, base, baseline, ledger } = workspace;
  const { output, gitops } = fleet.platform.spec;
  const from = (name: string, stored: StoredOutput): BaseOutput => ({
    name,
    compare(files, scope) {
      const inScope = (path: string) => {
        const tenant = tenantOfPath(path);
        return !scope || !tenant || scope.has(tenant);
      };
      return { ...changedBetween(stored, files, inScope), engine: gitops.engine };
    },
  });

  // Outside Git, the working ledger is itself the baseline.
  const isFromGit = base !== undefined || baseline !== ledger;
  if (isFromGit) {
    const ref = baseRef(root, base);
    if (ref === undefined) return from('an empty fleet', committed(root, new Map()));
    return from(`the output at ${ref}`, committed(root, outputBlobsAt(workspace, ref)));
  }
  const folder = new Folder(resolve(root, output), output);
  return from('the output on disk', {
    paths: [...folder.paths],
    holds: (path, bytes) => folder.holds(path, bytes),
    open: () => (path) => folder.read(path),
  });
}

/** Output files in a commit or on disk. */
interface StoredOutput {
  readonly paths: readonly string[];
  holds(path: string, bytes: Buffer): boolean;
  /** Makes these files ready to be read. */
  open(paths: readonly string[]): (path: string) => string;
}

function changedBetween(stored: StoredOutput, files: Output, inScope: (path: string) => boolean) {
  const unchanged = new Set<string>();
  const changed: string[] = [];
  for (const path of stored.paths) {
    if (!inScope(path)) continue;
    if (files.matches(path, (bytes) => stored.holds(path, bytes))) unchanged.add(path);
    else changed.push(path);
  }
  const read = stored.open(changed);
  return {
    before: new Map(changed.map((path) => [path, read(path)])),
    after: files.toMap([...files.keys()].filter((path) => !unchanged.has(path))),
    unchanged,
  };
}

/** Compares by Git's ids, so that only the files that differ are fetched. */
function committed(root: string, blobs: ReadonlyMap<string, string>): StoredOutput {
  const idOf = (path: string) => blobs.get(path) ?? '';
  return {
    paths: [...blobs.keys()],
    holds: (path, bytes) => isBlobOf(blobs.get(path), bytes),
    open(paths) {
      const read = paths.length > 0 ? readBlobs(root, paths.map(idOf)) : () => '';
      return (path) => read(idOf(path));
    },
  };
}

/**
 * Lists the output's files in a commit. If the user has since moved the fleet, or changed `output`
 * from dist-manifests to out, the commit has them in another folder. We then find that folder by
 * the platform's sync file.
 */
function outputBlobsAt(
  { root, fleet, baseline }: Located,
  ref: string,
): ReadonlyMap<string, string> {
  const { blobs } = filesAt(root, ref, fleet.platform.spec.output);
  if (blobs.size > 0 || baseline.isEmpty) return blobs;
  const { folder } = fleetAt(root, ref);
  const paths = [...filesAt(root, ref, folder).paths];
  const [output] = ROOT_FILES.flatMap((file) =>
    paths.filter((path) => path.endsWith(`/${file}`)).map((path) => path.slice(0, -file.length)),
  );
  return output ? filesAt(root, ref, posix.join(folder, output, '.')).blobs : blobs;
}
