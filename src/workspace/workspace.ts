import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { valueAt } from '../common/data.js';
import { Refusal, Report } from '../common/diagnostics/diagnostic.js';
import type { Selector } from '../common/labels.js';
import { assembleFleet, readTenants } from '../config/fleet.js';
import type { Fleet, Platform, Tenant } from '../config/model.js';
import { BUILT_IN_PLATFORM, readPlatform } from '../config/platform.js';
import { selectableOf } from '../config/selection.js';
import { readDocuments } from '../config/source.js';
import type { ProviderRegistry } from '../constructs/providers/registry.js';
import { Ledger } from '../ledger/ledger.js';
import type { TenantRecord } from '../ledger/record.js';
import type { Builder } from '../pipeline/builder.js';
import { placementOf } from '../pipeline/decide.js';
import { readBaseline } from './baseline.js';
import { surroundingsOf, treeOnDisk } from './file-trees.js';
import type { Writer } from './folder.js';
import { LedgerFolder } from './ledger-folder.js';
import { loadPlugins } from './plugins.js';
import {
  isFolder,
  platformFileIn,
  readSource,
  relativeTo,
  sourcesIn,
  TENANTS_FOLDER,
} from './sources.js';

export interface WorkspaceOptions {
  /**
   * The files and folders whose tenants to render, absolute or relative to the root. The default is
   * the whole fleet.
   */
  readonly paths?: readonly string[];
  /** Narrows those to the tenants that it matches. */
  readonly selector?: Selector;
  /** The Git revision whose ledger is the baseline, or `none`. The default is HEAD. */
  readonly base?: string;
  /** Takes the place of the ledger on disk, which is then never parsed. */
  readonly ledger?: Ledger;
  /** The providers to which the platform's plugins add theirs. Default: the built-in ones. */
  readonly providers?: ProviderRegistry;
  /** What a cdk8s app declares: the platform, and tenants beside those in the files. */
  readonly inCode?: { readonly platform: Platform; readonly tenants: readonly Tenant[] };
}

/** A loaded fleet repository, which is the input of a render. */
export interface Workspace {
  readonly root: string;
  readonly fleet: Fleet;
  /** The working ledger, as it is on disk. */
  readonly ledger: Ledger;
  /** The ledger that running clusters may follow. */
  readonly baseline: Ledger;
  /** The revision that was asked for as the baseline, if any. */
  readonly base?: string;
  /**
   * The tenants that the arguments chose, including drafts that the named files no longer declare.
   * It is undefined for the whole fleet.
   */
  readonly only?: ReadonlySet<string>;
  readonly ledgerFolder: LedgerFolder;
  /** With what the platform's plugins add. */
  readonly providers: ProviderRegistry;
  /** The source commit that was last published, if the baseline's output has changed since. */
  readonly unpublishedSince?: string;
  /** Default: one tenant after another, on this thread. */
  readonly builder?: Builder;
  /** For the output. Default: one file after another, on this thread. */
  readonly writer?: Writer;
}

/**
 * Loads a fleet. Mistakes in tenants go to the report and still leave a workspace, so that rules
 * can check the rest. A mistake in the platform leaves none.
 */
export function loadWorkspace(
  root: string,
  options: WorkspaceOptions,
  report: Report,
): Workspace | undefined {
  const ledgerFolder = new LedgerFolder(root);
  const ledger = options.ledger ?? Ledger.read(ledgerFolder);
  const { base, selector, inCode } = options;
  const baseline = readBaseline(root, base, ledger);
  const { platform, partial } = inCode
    ? { ...inCode, partial: false }
    : (loadPlatform(root, report) ?? {});

  const named = namedPaths(root, options.paths ?? []);
  const files = new Set([
    ...sourcesIn(root, TENANTS_FOLDER),
    ...(named ?? []).flatMap((path) => sourcesAt(root, path)),
  ]);
  const surroundings = surroundingsOf(platform, treeOnDisk(root), [baseline, ledger]);
  const read = (paths: Iterable<string>) => {
    const sources = [...paths].sort().map((path) => readSource(root, path, report));
    return readTenants(sources, surroundings, report);
  };
  const declared = read(files);
  if (!platform || partial) return undefined;
  const providers = loadPlugins(root, platform, report, options.providers);
  if (!providers) return undefined;

  const isNamed = ({ file }: { file: string }) =>
    named?.some((path) => file === path || file.startsWith(`${path}/`)) ?? true;
  const chosenAmong = (tenants: readonly Tenant[], hostOf: (of: Tenant) => string | undefined) =>
    tenants
      .filter(isNamed)
      .filter((each) => !selector || selector(selectableOf(each, platform.spec, hostOf(each))));

  // A tenant may be declared outside tenants/. Its record says in which file.
  const unfound = recordsWithout(declared.tenants, [ledger, baseline]);
  const elsewhere = unfound
    .map(({ file }) => file)
    .filter((file) => !files.has(file) && existsSync(join(root, file)));
  // If the user copies a tenant's file and forgets to change the name, the copy must not take that
  // tenant over. So we read the original too, and the two are refused as duplicates.
  const recordedHost = ({ name }: Tenant) => surroundings.hostOf(name);
  const originals = chosenAmong(declared.tenants, recordedHost).flatMap(({ name }) => {
    const file = ledger.tenant(name)?.file;
    return file && !files.has(file) && declares(root, file, name) ? file : [];
  });
  const outside = read(new Set([...elsewhere, ...originals]));
  const ofApp = { tenants: inCode?.tenants ?? [], complete: true };
  const fleet = assembleFleet(platform, [declared, outside, ofApp], report);
  const workspace = { root, fleet, ledger, baseline, base, ledgerFolder, providers };
  if (!named && !selector) return workspace;

  // A record has no labels, so a selector cannot choose a tenant that is gone.
  const isGone = (record: TenantRecord) => !fleet.byName.has(record.name) && isNamed(record);
  const gone = selector ? [] : unfound.filter(isGone);
  // A new tenant goes by the host that it is about to get. The render reports what is wrong there.
  const hasHosts = selector && platform.spec.hosts.length > 0;
  const hostOf = hasHosts ? placementOf(workspace, new Report()) : recordedHost;
  const chosen = [...chosenAmong(fleet.tenants, hostOf), ...gone];
  if (chosen.length === 0 && !report.failed) {
    throw new Refusal({
      code: 'no-tenants',
      message: 'No tenant matches.',
      fix: 'Name a file that declares a Tenant, or change the selector.',
    });
  }
  return { ...workspace, only: new Set(chosen.map(({ name }) => name)) };
}

export function countSelected({ fleet, only }: Workspace): number {
  return only?.size ?? fleet.tenants.length;
}

/** The records in these ledgers whose tenants are not among `tenants`. */
function recordsWithout(tenants: readonly Tenant[], ledgers: readonly Ledger[]): TenantRecord[] {
  const found = new Set(tenants.map(({ name }) => name));
  return ledgers.flatMap((ledger) =>
    ledger.names.filter((name) => !found.has(name)).flatMap((name) => ledger.tenant(name) ?? []),
  );
}

export function loadPlatform(
  root: string,
  report: Report,
): { platform: Platform; partial: boolean } | undefined {
  const path = platformFileIn(root);
  if (!path) {
    report.notice({
      code: 'built-in-platform',
      message:
        'There is no platform.yaml, so the built-in platform serves: Flux, the dev provider and private pools.',
      fix: 'Run "render init" to start a fleet repository.',
    });
  }
  const file = path ? readSource(root, path, report) : BUILT_IN_PLATFORM;
  return file && readPlatform(file, report);
}

/**
 * Whether a file declares this tenant. It reports nothing, since the user may have put the file to
 * another use.
 */
function declares(root: string, path: string, name: string): boolean {
  const unheard = new Report();
  const file = readSource(root, path, unheard);
  const documents = (file && readDocuments(file, unheard)) ?? [];
  return documents.some(
    ({ data }) =>
      valueAt(data, ['kind']) === 'Tenant' && valueAt(data, ['metadata', 'name']) === name,
  );
}

/**
 * Makes the arguments relative to the root. Returns undefined if they stand for the whole fleet, as
 * the root and the platform file do.
 */
function namedPaths(root: string, paths: readonly string[]): string[] | undefined {
  const named = paths.map((path) => posix.normalize(relativeTo(root, resolve(root, path))));
  const isWholeFleet = (path: string) => path === '.' || path === platformFileIn(root);
  return named.length === 0 || named.some(isWholeFleet) ? undefined : named;
}

function sourcesAt(root: string, path: string): string[] {
  return isFolder(join(root, path)) ? sourcesIn(root, path) : [path];
}
