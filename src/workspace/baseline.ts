import { join, posix } from 'node:path';
import { Refusal } from '../common/diagnostics/diagnostic.js';
import { listOf } from '../common/words.js';
import { Ledger, tenantPath } from '../ledger/ledger.js';
import {
  type CommittedFiles,
  deletedSince,
  filesAt,
  findCommit,
  isIgnored,
  isInGit,
} from './git.js';
import { LEDGER_FOLDER } from './ledger-folder.js';
import { PLATFORM_FILES, platformFileIn } from './sources.js';

/**
 * Reads the baseline, which is the ledger that running clusters may follow. It is the ledger at
 * `base`, by default at HEAD. Outside Git it is the one on disk.
 */
export function readBaseline(root: string, base: string | undefined, onDisk: Ledger): Ledger {
  const ref = baseRef(root, base);
  const committed = ref === undefined ? Ledger.EMPTY : ledgerAt(root, ref, onDisk);
  if (base !== undefined || !committed.isEmpty) return committed;
  return isOutsideGit(root) ? onDisk : committed;
}

/** The revision that may be live. There is none with `--base none`, or before the first commit. */
export function baseRef(root: string, base: string | undefined): string | undefined {
  if (base === 'none') return undefined;
  if (base !== undefined) return base;
  return findCommit(root, 'HEAD') ? 'HEAD' : undefined;
}

/**
 * A ledger that Git ignores counts as outside Git. No commit will ever hold it, so its tenants
 * would otherwise stay drafts for good.
 */
function isOutsideGit(root: string): boolean {
  return !isInGit(root) || isIgnored(root, posix.join(LEDGER_FOLDER, tenantPath('any')));
}

export function ledgerAt(root: string, ref: string, similar?: Ledger): Ledger {
  return Ledger.read(fleetAt(root, ref).ledger, similar);
}

/**
 * Finds the fleet's folder in a commit, relative to its root now, and its ledger there.
 *
 * After `git mv fleet clusters`, HEAD has no clusters/ledger/. This then finds fleet/ledger/, so
 * that the move does not turn every running tenant into a draft.
 */
export function fleetAt(root: string, ref: string): { folder: string; ledger: CommittedFiles } {
  const at = (folder: string) => ({
    folder,
    ledger: filesAt(root, ref, posix.join(folder, LEDGER_FOLDER)),
  });
  const here = at('.');
  if (here.ledger.paths.size > 0) return here;

  const formerFolders = new Set(deletedSince(root, ref, PLATFORM_FILES).map(posix.dirname));
  const candidates = [...formerFolders]
    .filter((folder) => !platformFileIn(join(root, folder)))
    .map(at)
    .filter(({ ledger }) => ledger.paths.size > 0);
  if (candidates.length < 2) return candidates[0] ?? here;
  const folders = listOf(candidates.map(({ folder }) => folder));
  throw new Refusal({
    code: 'several-fleets',
    message: `This fleet has no ledger at "${ref}", and may be any of those that have left ${folders}.`,
    fix: 'Move one fleet in each change.',
  });
}
