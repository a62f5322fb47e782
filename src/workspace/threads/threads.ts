import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads';

/** A thread needs about a second to get up to speed, in which the main one builds this many. */
const TENANTS_PER_THREAD = 100;
/** The main thread checks every result, and cannot keep up with more. */
const MOST_THREADS = 3;

/** Asks a thread to do one kind of work for whoever holds the other end of `port`. */
export interface Order {
  readonly service: 'builds' | 'writes';
  readonly port: MessagePort;
}

/**
 * The further threads of one command. They only help: the main thread takes back any work that one
 * is late to begin or fails at. So every error is thrown on the main thread, as it would be without
 * help.
 */
export class Threads {
  private readonly workers: Worker[] = [];

  constructor(private readonly startThread: (() => Worker) | undefined) {}

  /** Starts threads until there are as many as this many tenants are worth. */
  startFor(tenants: number): void {
    const worthwhile = Math.floor(tenants / TENANTS_PER_THREAD);
    const count = Math.min(worthwhile, availableParallelism() - 1, MOST_THREADS);
    while (this.startThread && this.workers.length < count) {
      // The main thread will meet the same error, and report it.
      this.workers.push(this.startThread().on('error', () => {}));
    }
  }

  /** Gives a new port to each thread that has been started. The caller closes them. */
  connect(service: Order['service']): MessagePort[] {
    return this.workers.map((worker) => {
      const { port1, port2 } = new MessageChannel();
      worker.postMessage({ service, port: port2 } satisfies Order, [port2]);
      return port1;
    });
  }

  stop(): void {
    for (const worker of this.workers) void worker.terminate();
  }
}
