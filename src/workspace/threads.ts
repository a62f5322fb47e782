import { availableParallelism } from 'node:os';
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from 'node:worker_threads';
import { builtInProviders } from '../constructs/providers/registry.js';
import { type Builder, buildFiles, buildInTurn, type TenantFiles } from '../pipeline/builder.js';
import type { TenantInput } from '../pipeline/outcome.js';

// Other threads only help. The main thread never waits for one: it builds a tenant itself if the
// result is late. So a thread that is slow or dead costs time and nothing else, and an error in a
// build is thrown on the main thread, as it would be without help.

/** A thread needs about a second to get up to speed, in which the main one builds this many. */
const TENANTS_PER_THREAD = 100;
/** The main thread checks every result, and cannot keep up with more. */
const MOST_THREADS = 3;
/** Tenants are sent in batches, since each message carries the whole platform once. */
const BATCH_SIZE = 12;
/** How many results may wait in memory for an earlier one. */
const FURTHEST_AHEAD = 96;

interface Request {
  readonly index: number;
  readonly input: TenantInput;
}

interface Reply {
  readonly index: number;
  readonly result: TenantFiles;
}

/** `script` is a file that calls `serveBuilds` with its `workerData`. */
export function builderWithThreads(script: URL): Builder {
  return function* (jobs, providers) {
    const worthwhile = Math.floor(jobs.length / TENANTS_PER_THREAD);
    const count = Math.min(worthwhile, availableParallelism() - 1, MOST_THREADS);
    // A user's own code exists only on the main thread.
    if (count === 0 || providers !== builtInProviders) return yield* buildInTurn(jobs, providers);

    const threads = Array.from({ length: count }, () => new BuildThread(script));
    const unassigned = jobs.map(({ input }, index): Request => ({ index, input })).reverse();
    const results = new Map<number, TenantFiles>();
    try {
      for (const [index, job] of jobs.entries()) {
        for (;;) {
          for (const thread of threads) {
            for (const reply of thread.replies()) {
              if (reply.index >= index) results.set(reply.index, reply.result);
            }
            thread.refillFrom(unassigned);
          }
          const result = results.get(index);
          if (result) {
            results.delete(index);
            yield [job, result];
            break;
          }
          const later = results.size < FURTHEST_AHEAD ? unassigned.pop() : undefined;
          const own = later ?? { index, input: job.input };
          results.set(own.index, buildFiles(own.input, providers));
        }
      }
    } finally {
      for (const thread of threads) thread.stop();
    }
  };
}

class BuildThread {
  private readonly worker: Worker;
  private readonly port: MessagePort;
  private queued = 0;

  constructor(script: URL) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.worker = new Worker(script, { workerData: port2, transferList: [port2] });
    this.worker.on('error', () => {}).unref();
  }

  refillFrom(unassigned: Request[]): void {
    while (this.queued <= BATCH_SIZE && unassigned.length > 0) {
      const batch = unassigned.splice(-BATCH_SIZE).reverse();
      this.port.postMessage(batch);
      this.queued += batch.length;
    }
  }

  *replies(): Iterable<Reply> {
    for (let next = receiveMessageOnPort(this.port); next; next = receiveMessageOnPort(this.port)) {
      this.queued--;
      yield next.message;
    }
  }

  stop(): void {
    this.port.close();
    void this.worker.terminate();
  }
}

export function serveBuilds(port: MessagePort): void {
  port.on('message', (batch: readonly Request[]) => {
    for (const { index, input } of batch) {
      const result = buildFiles(input, builtInProviders);
      port.postMessage({ index, result } satisfies Reply, [result.files.bytes.buffer]);
    }
  });
}
