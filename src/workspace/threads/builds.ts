import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { builtInProviders } from '../../constructs/providers/registry.js';
import { type Builder, buildFiles, buildInTurn, type TenantFiles } from '../../pipeline/builder.js';
import type { TenantInput } from '../../pipeline/outcome.js';
import type { Threads } from './threads.js';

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

/** The main thread never waits for another: it builds a tenant itself if the result is late. */
export function builderWith(threads: Threads): Builder {
  return function* (jobs, providers) {
    // A user's own code exists only on the main thread.
    if (providers !== builtInProviders) return yield* buildInTurn(jobs, providers);

    threads.startFor(jobs.length);
    const helpers = threads.connect('builds').map((port) => new BuildingThread(port));
    const unassigned = jobs.map(({ input }, index): Request => ({ index, input })).reverse();
    const results = new Map<number, TenantFiles>();
    try {
      for (const [index, job] of jobs.entries()) {
        for (;;) {
          for (const helper of helpers) {
            for (const reply of helper.replies()) {
              if (reply.index >= index) results.set(reply.index, reply.result);
            }
            helper.refillFrom(unassigned);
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
      for (const helper of helpers) helper.stop();
    }
  };
}

class BuildingThread {
  private queued = 0;

  constructor(private readonly port: MessagePort) {}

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
