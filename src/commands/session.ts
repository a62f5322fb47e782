import { resolve } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { Report } from '../common/diagnostics/diagnostic.js';
import type { Selector } from '../common/labels.js';
import type { Ledger } from '../ledger/ledger.js';
import { BuildCache, type CacheUse } from '../workspace/build-cache.js';
import { withLock } from '../workspace/lock.js';
import { openWorkspace } from '../workspace/open.js';
import { findRoot } from '../workspace/sources.js';
import { builderWith } from '../workspace/threads/builds.js';
import { Threads } from '../workspace/threads/threads.js';
import { writerWith } from '../workspace/threads/writes.js';
import { countSelected, loadWorkspace, type Workspace } from '../workspace/workspace.js';

export interface OutputStream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
}

/** The process around a command, as a value, so that nothing below reads a global. */
export interface Io {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdin: AsyncIterable<Uint8Array>;
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  /** Starts a thread that calls `serve`, to help with a large fleet. Without it there is one. */
  readonly startThread?: () => Worker;
  /** Tells this build of the program from every other. Without it there is no build cache. */
  readonly programDigest?: () => string;
}

export interface FleetArguments {
  readonly paths?: readonly string[];
  readonly base?: string;
  readonly selector?: Selector;
  readonly ledger?: Ledger;
  readonly check?: boolean;
  /** For a command that finds out by itself what has been published. */
  readonly takesBaseAsIs?: boolean;
  /** By default every tenant is built afresh. */
  readonly cache?: CacheUse;
}

/**
 * One run of one command. Whatever is in `report` at the end is printed, and an error in it makes
 * the exit code 1.
 */
export class Session {
  readonly report = new Report();
  /** The fleet root, to which the paths in diagnostics are relative. */
  root: string;
  /** A command sets this to exit with 1 when it has a result to show rather than a diagnostic. */
  failed = false;

  constructor(readonly io: Io) {
    this.root = io.cwd;
  }

  /** Prints a result to standard output. */
  print(text: string): void {
    this.io.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
  }

  /** Runs `work` under the fleet's lock, and says so at once if that means waiting. */
  withLock<T>(work: () => T | Promise<T>): Promise<T> {
    return withLock(this.root, work, () =>
      this.io.stderr.write('Waiting for another command that is working on this fleet.\n'),
    );
  }

  /**
   * Loads the fleet and runs `work` under its lock. The report may already hold errors in tenants'
   * files.
   */
  async withWorkspace<T>(
    args: FleetArguments,
    work: (workspace: Workspace) => T | Promise<T>,
  ): Promise<T | undefined> {
    this.root = findRoot(this.io.cwd, args.paths);
    const paths = args.paths?.map((path) => resolve(this.io.cwd, path));
    return this.withLock(() => {
      const open = args.takesBaseAsIs ? loadWorkspace : openWorkspace;
      const workspace = open(this.root, { ...args, paths }, this.report);
      return workspace && this.withHelp(workspace, args.cache, work);
    });
  }

  /** Gives the workspace what makes a large fleet quicker: further threads, and the build cache. */
  private async withHelp<T>(
    workspace: Workspace,
    use: CacheUse | undefined,
    work: (workspace: Workspace) => T | Promise<T>,
  ): Promise<T> {
    const { startThread, programDigest } = this.io;
    const threads = new Threads(startThread);
    try {
      // Such a command is sure to build, so its threads can load while the rules run.
      if (use) threads.startFor(countSelected(workspace));
      const cache = use && programDigest && BuildCache.open(workspace, programDigest, use);
      const afresh = builderWith(threads);
      const builder = cache?.before(afresh) ?? afresh;
      const result = await work({ ...workspace, builder, writer: writerWith(threads) });
      if (!this.report.failed) cache?.save();
      return result;
    } finally {
      threads.stop();
    }
  }
}
