import { rmSync } from 'node:fs';
import type { MessagePort } from 'node:worker_threads';
import type { Content } from '../../common/files.js';
import { UNFINISHED, type Writer, writeInTurn, writeWhole } from '../folder.js';
import type { Threads } from './threads.js';

// Writing a large fleet is mostly the kernel's work, which two threads get through sooner than one.

const BATCH_SIZE = 64;
/** Enough to keep a thread busy while the main one writes a batch itself. */
const MOST_QUEUED = 3;

/** A batch's state, in memory that both threads see. Only the one that takes it writes its files. */
type State = Int32Array;
const WAITING = 0;
const TAKEN = 1;
const WRITTEN = 2;

interface Request {
  readonly files: ReadonlyMap<string, Content>;
  readonly state: State;
}

/** Hands batches of files to the threads, and writes those that none has room for. */
export function writerWith(threads: Threads): Writer {
  return (writeAll) => {
    const helpers = threads.connect('writes').map((port) => new WritingThread(port));
    if (helpers.length === 0) return writeInTurn(writeAll);

    let batch = new Map<string, Content>();
    const left: ReadonlyMap<string, Content>[] = [];
    try {
      writeAll((file, content) => {
        batch.set(file, content);
        if (batch.size < BATCH_SIZE) return;
        const helper = helpers.find(({ hasRoom }) => hasRoom);
        if (helper) helper.send(batch);
        else writeEach(batch);
        batch = new Map();
      });
    } finally {
      // Even after an error, no thread may still be writing when the fleet's lock is given up.
      for (const helper of helpers) left.push(...helper.stop());
    }
    for (const files of [...left, batch]) writeEach(files);
  };
}

class WritingThread {
  private queued: Request[] = [];

  constructor(private readonly port: MessagePort) {}

  get hasRoom(): boolean {
    return this.unwritten().length < MOST_QUEUED;
  }

  send(files: ReadonlyMap<string, Content>): void {
    const state = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const request: Request = { files, state };
    this.port.postMessage(request);
    this.queued = [...this.unwritten(), request];
  }

  /** Waits for the batch that the thread is writing, and gives back those that it has not written. */
  stop(): ReadonlyMap<string, Content>[] {
    for (const { state } of this.queued.toReversed()) {
      while (!take(state) && Atomics.load(state, 0) !== WRITTEN) Atomics.wait(state, 0, TAKEN);
    }
    this.port.close();
    return this.unwritten().map(({ files }) => files);
  }

  private unwritten() {
    return this.queued.filter(({ state }) => Atomics.load(state, 0) !== WRITTEN);
  }
}

export function serveWrites(port: MessagePort): void {
  port.on('message', ({ files, state }: Request) => {
    if (!take(state)) return;
    let next = WAITING;
    try {
      writeEach(files);
      next = WRITTEN;
    } catch {
      // The main thread will try these files itself, and report what is wrong.
      for (const file of files.keys()) rmSync(file + UNFINISHED, { force: true });
    } finally {
      Atomics.store(state, 0, next);
      Atomics.notify(state, 0);
    }
  });
}

function take(state: State): boolean {
  return Atomics.compareExchange(state, 0, WAITING, TAKEN) === WAITING;
}

function writeEach(files: Iterable<readonly [string, Content]>): void {
  for (const [file, content] of files) writeWhole(file, content);
}
