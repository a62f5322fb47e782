import { posix, resolve } from 'node:path';
import { type Problem, Refusal, type Report } from '../common/diagnostics/diagnostic.js';
import type { FileChanges, FileSet } from '../common/files.js';
import type { Rendered } from '../pipeline/render.js';
import { isOurs, tenantOfPath } from '../renderers/files.js';
import { flatPath } from '../renderers/layout.js';
import type { Output } from '../renderers/output.js';
import { Folder } from './folder.js';
import { relativeTo } from './sources.js';
import type { Workspace } from './workspace.js';

/** We look only in these folders of the output, so other things may live beside them. */
export const OUR_FOLDERS = /^(?:platform|sync|hosts|tenants|partitions)(?:\/|$)/;
/** The GitOps tool applies every manifest in the folder of a tenant's layer, whoever wrote it. */
export function isAppliedWithATenant(path: string): boolean {
  return /^tenants\/[^/]+\/[^/]+\/.*\.(?:ya?ml|json)$/.test(flatPath(path));
}

/** What a render has to write and delete. */
export interface Writes extends OutputWrites {
  readonly ledger: FileChanges;
}

interface OutputWrites {
  /** The paths in the output that change. One that `files` lacks is deleted. */
  readonly output: ReadonlySet<string>;
  readonly files: Output;
  readonly outputFolder: Folder;
  /** Manifests that are not ours, yet would be applied with one of a tenant's layers. */
  readonly strangers: readonly string[];
}

/**
 * Compares a render with the files on disk. Throws if writing it would harm a file that is not
 * ours.
 */
export function writesFor(workspace: Workspace, rendered: Rendered): Writes {
  return {
    ...outputWritesFor(workspace, rendered),
    ledger: rendered.ledger.changesTo(workspace.ledgerFolder),
  };
}

export function outputWritesFor(workspace: Workspace, rendered: Rendered): OutputWrites {
  const isInScope = (path: string) => {
    const tenant = tenantOfPath(path);
    return (
      OUR_FOLDERS.test(path) && (tenant === undefined || (workspace.only?.has(tenant) ?? true))
    );
  };
  const folder = openOutput(workspace, (path) => isInScope(`${path}/`));
  folder.refuseObstacles(rendered.files.keys());

  const isUpToDate = (path: string) =>
    rendered.files.isOnDisk(path) ||
    rendered.files.matches(path, (bytes) => folder.holds(path, bytes));
  const output = new Set<string>();
  const strangers: string[] = [];
  const inTheWay: string[] = [];
  for (const path of rendered.files.keys()) {
    const exists = folder.paths.has(path);
    if (exists && isUpToDate(path)) continue;
    output.add(path);
    if (exists && !isOurs(folder.read(path))) inTheWay.push(path);
  }
  for (const path of folder.paths) {
    if (rendered.files.has(path) || !isInScope(path)) continue;
    if (isOurs(folder.read(path))) output.add(path);
    else if (isAppliedWithATenant(path)) strangers.push(path);
  }
  if (inTheWay.length > 0) {
    throw new Refusal(...inTheWay.map((path) => foreignFile(folder.describe(path))));
  }
  refuseLostLedger(workspace, rendered, folder);
  return { output, files: rendered.files, outputFolder: folder, strangers };
}

/** Writes the ledger first: the output can always be made again from it, but not the reverse. */
export function applyWrites(workspace: Workspace, writes: Writes, report: Report): void {
  workspace.ledgerFolder.write(writes.ledger);
  writes.outputFolder.apply(writes.files.entries(writes.output), workspace.writer);
  warnOfStrangers(writes, report);
}

export function warnOfStrangers({ strangers, outputFolder }: OutputWrites, report: Report): void {
  for (const path of strangers) report.warning(stranger(outputFolder.describe(path)));
}

/** For `--check`: reports as an error each file that a render would write or delete. */
export function reportStaleFiles(
  { ledgerFolder, base }: Workspace,
  writes: Writes,
  report: Report,
): void {
  // The baseline decides which templates are kept, so a render against another one might change
  // nothing.
  const command = base === undefined ? 'render' : `render --base ${base}`;
  const fix = `Run "${command}" and commit the result.`;
  const { outputFolder, files, output, strangers } = writes;
  const ledger = new Map([...ledgerFolder.unfinished, ...writes.ledger]);
  for (const [path, text] of ledger) {
    report.error({ ...staleness(ledgerFolder, path, text), fix });
  }
  for (const path of output) {
    report.error({ ...staleness(outputFolder, path, files.get(path)), fix });
  }
  for (const path of strangers) report.error(stranger(outputFolder.describe(path)));
}

/** Says how a file differs from `text`, which is undefined if the file should not exist. */
function staleness(folder: FileSet, path: string, text: string | undefined): Omit<Problem, 'fix'> {
  const file = folder.describe(path);
  if (text === undefined) {
    return { code: 'file-extra', at: { file }, message: 'A render would delete this file.' };
  }
  if (!folder.paths.has(path)) {
    return { code: 'file-missing', at: { file }, message: 'A render would create this file.' };
  }
  const at = { file, line: firstDifference(folder.read(path), text), column: 1 };
  return { code: 'file-stale', at, message: 'This file is out of date, or was edited.' };
}

function openOutput(
  { root, fleet: { platform } }: Workspace,
  enter: (path: string) => boolean,
): Folder {
  const location = resolve(root, platform.spec.output);
  const isAmongInputs = /^(?:tenants|ledger|\.git)?(?:\/|$)/.test(relativeTo(root, location));
  const holdsTheFleet = /^tenants(?:\/|$)/.test(relativeTo(location, root));
  if (isAmongInputs || holdsTheFleet) {
    throw new Refusal({
      code: 'invalid-value',
      at: platform.at('output'),
      message: "The output would mix with the fleet's own files.",
      fix: 'Name a folder of its own, such as dist-manifests.',
    });
  }
  return new Folder(location, posix.normalize(platform.spec.output), enter);
}

function refuseLostLedger({ ledger }: Workspace, rendered: Rendered, folder: Folder): void {
  const unrecorded = rendered.tenants.filter((name) => !ledger.has(name));
  if (unrecorded.length === 0 || folder.paths.size === 0) return;
  // The files on disk may be in another layout.
  const onDisk = new Set([...folder.paths].map(flatPath));
  const withOutput = new Set(
    [...rendered.files.keys()].filter((path) => onDisk.has(flatPath(path))).map(tenantOfPath),
  );
  const lost = unrecorded.filter((name) => withOutput.has(name));
  if (lost.length === 0) return;
  throw new Refusal(
    ...lost.map((name) => ({
      code: 'ledger-missing' as const,
      at: { file: `ledger/tenants/${name}.yaml` },
      message: `Tenant "${name}" has output but no ledger, and allocating afresh could readdress a running cluster.`,
      fix: 'Restore ledger/ from Git or, after a merge, run "render ipam repair --base REF". If it was never applied, delete its output.',
    })),
  );
}

function foreignFile(file: string): Problem {
  return {
    code: 'foreign-file',
    at: { file },
    message:
      "A rendered file goes here, but this one lacks Tenantry's header, so it is not overwritten.",
    fix: 'Move or delete it.',
  };
}

function stranger(file: string): Problem {
  return {
    code: 'file-extra',
    at: { file },
    message: "Tenantry did not write this file, yet it would be applied with the tenant's layer.",
    fix: 'Delete it, and add the object in the Tenant instead.',
  };
}

/** The number of the first line that differs. */
function firstDifference(actual: string, expected: string): number {
  // The decoded texts are equal if only the file's encoding is wrong.
  if (actual === expected) return 1;
  const lines = actual.split('\n');
  const index = expected.split('\n').findIndex((line, place) => line !== lines[place]);
  return index < 0 ? lines.length : index + 1;
}
