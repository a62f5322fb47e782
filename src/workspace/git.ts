import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { lazy } from '../common/collections.js';
import { Refusal } from '../common/diagnostics/diagnostic.js';
import { decodeText, type FileSet } from '../common/files.js';

// We call Git directly because these calls must be synchronous. A ledger reads its files when a
// rule first asks for a record, deep inside code that returns no promises, and every method of
// simple-git is asynchronous. `render publish` uses simple-git to talk to the remote.

interface Call {
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** Runs Git in the C locale, so that its complaints can be recognised. A failure does not throw. */
export function git(cwd: string, args: readonly string[], { input, env: extra }: Call = {}) {
  const env = { ...process.env, LC_ALL: 'C', ...extra };
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd,
    env,
    input,
    maxBuffer: 2 ** 32 - 1,
  });
  return { ok: status === 0, stdout, complaint: error?.message ?? stderr.toString().trim() };
}

function refusal(message: string, fix: string): Refusal {
  return new Refusal({ code: 'base-unreadable', message, fix });
}

/** The output of a command that must succeed, as trimmed text. */
export function gitText(cwd: string, args: readonly string[], call?: Call): string {
  return output(cwd, args, call).toString().trim();
}

function output(cwd: string, args: readonly string[], call?: Call): Buffer {
  const { ok, stdout, complaint } = git(cwd, args, call);
  if (!ok) {
    throw refusal(
      `git ${args[0]} failed: ${complaint}`,
      'Mend the repository, or fetch what it lacks.',
    );
  }
  return stdout;
}

/**
 * Throws for a repository that Git refuses to open, such as another user's. Taking that for no
 * repository would silently change the baseline.
 */
export function isInGit(cwd: string): boolean {
  const { ok, complaint } = git(cwd, ['rev-parse', '--git-dir']);
  if (ok || /not a git repository|ENOENT/.test(complaint)) return ok;
  throw refusal(`Git cannot open the repository: ${complaint}`, 'Do what Git suggests.');
}

/** The commit that `ref` names, if there is one. */
export function findCommit(cwd: string, ref: string): string | undefined {
  const { ok, stdout } = git(cwd, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${ref}^{commit}`,
  ]);
  return ok ? stdout.toString().trim() : undefined;
}

export function requireCommit(cwd: string, ref: string): string {
  const commit = findCommit(cwd, ref);
  if (commit) return commit;
  if (!isInGit(cwd)) {
    throw refusal(
      `The fleet is not in a Git repository, so it has no commit "${ref}".`,
      'Leave out --base, or pass --base none.',
    );
  }
  throw refusal(
    `This repository has no commit "${ref}".`,
    'Check the name. In a shallow clone, fetch it first: "git fetch --depth=1 origin BRANCH".',
  );
}

export function topOf(cwd: string): string {
  return gitText(cwd, ['rev-parse', '--show-toplevel']);
}

export function isAncestor(cwd: string, older: string, newer: string): boolean {
  return git(cwd, ['merge-base', '--is-ancestor', older, newer]).ok;
}

export function isIgnored(cwd: string, path: string): boolean {
  return git(cwd, ['check-ignore', '--quiet', '--', path]).ok;
}

/** The untracked YAML files in these folders that Git ignores, each with the rule that says so. */
export function ignoredFiles(cwd: string, folders: readonly string[]): Map<string, string> {
  const flags = ['-z', '--others', '--ignored', '--exclude-standard'];
  const listing = git(cwd, ['--literal-pathspecs', 'ls-files', ...flags, '--', ...folders]);
  const paths = String(listing.stdout ?? '')
    .split('\0')
    .filter((path) => path.endsWith('.yaml'));
  if (paths.length === 0) return new Map();
  const input = paths.map((path) => `${path}\0`).join('');
  const rules = git(cwd, ['check-ignore', '--verbose', '-z', '--stdin'], { input }).stdout;
  // Each entry is the rule's file, line and pattern, and then the path.
  const entries = rules.toString().matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g);
  return new Map(
    [...entries].map(([, file, line, pattern, path = '']) => [
      path,
      `"${pattern}" in ${file}:${line}`,
    ]),
  );
}

/**
 * Lists the files with one of these names, anywhere in the repository, that `ref` has and the work
 * tree lacks. The paths are relative to `cwd`.
 */
export function deletedSince(cwd: string, ref: string, names: readonly string[]): string[] {
  const patterns = names.map((name) => `:(top,glob)**/${name}`);
  const commit = requireCommit(cwd, ref);
  const query = ['diff-index', '--name-only', '-z', '--diff-filter=D', commit, '--', ...patterns];
  const paths = output(cwd, query).toString().split('\0').filter(Boolean);
  const cwdFromTop = lazy(() => gitText(cwd, ['rev-parse', '--show-prefix']));
  return paths.map((path) => posix.relative(`/${cwdFromTop()}`, `/${path}`));
}

/** Git's id for each file's content, by the file's path. */
export type Blobs = ReadonlyMap<string, string>;

const SHA256_ID_LENGTH = 64;

/** Whether a blob holds these bytes. Git makes ids so, in a repository of either hash function. */
export function isBlobOf(id: string | undefined, bytes: Buffer): boolean {
  const hash = createHash(id?.length === SHA256_ID_LENGTH ? 'sha256' : 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

/** A folder as it is in a commit. */
export interface CommittedFiles extends FileSet {
  readonly blobs: Blobs;
}

/** `folder` is relative to `cwd`. The first `read` fetches every file, in one call to Git. */
export function filesAt(cwd: string, ref: string, folder: string): CommittedFiles {
  const commit = requireCommit(cwd, ref);
  const query = ['--literal-pathspecs', 'ls-tree', '-r', '-z', commit, '--', `${folder}/`];
  const listing = output(cwd, query);
  const prefix = posix.normalize(`${folder}/`).replace(/^\.\/$/, '');
  // Only regular files have a mode that starts with 100, so this passes over links and submodules.
  const entries = listing.toString().matchAll(/100\d+ blob (\w+)\t([^\0]+)\0/g);
  const blobs = new Map(
    [...entries].map(([, id = '', path = '']) => [path.slice(prefix.length), id]),
  );
  const contents = lazy(() => readBlobs(cwd, blobs.values()));
  return {
    blobs,
    paths: new Set(blobs.keys()),
    read: (path) => contents()(blobs.get(path) ?? ''),
    describe: (path) => `${ref}:${prefix}${path}`,
  };
}

/** Fetches blobs, and gives a function from an id to its text. */
export function readBlobs(cwd: string, ids: Iterable<string>): (id: string) => string {
  const input = [...new Set(ids)].map((id) => `${id}\n`).join('');
  const batch = output(cwd, ['cat-file', '--batch'], { input });
  const contents = new Map<string, Buffer>();
  // Git answers "<id> blob <size>", the content and a newline for each, or "<id> missing".
  let offset = 0;
  while (offset < batch.length) {
    const start = batch.indexOf('\n', offset) + 1;
    const [id = '', , size] = batch.toString('latin1', offset, start - 1).split(' ');
    if (size === undefined) {
      throw refusal(`The repository lacks the object ${id}.`, 'Fetch the base commit in full.');
    }
    contents.set(id, batch.subarray(start, start + Number(size)));
    offset = start + Number(size) + 1;
  }
  return (id) => decodeText(contents.get(id) ?? new Uint8Array()) ?? '';
}

/** A path in the fleet's folder, counted from the top of its repository. */
export function fromTop(root: string, path: string): string {
  return posix.join(gitText(root, ['rev-parse', '--show-prefix']), path, '.');
}
