import type { MessagePort } from 'node:worker_threads';
import { serveBuilds } from './builds.js';
import type { Order } from './threads.js';
import { serveWrites } from './writes.js';

const SERVICES = { builds: serveBuilds, writes: serveWrites };

/** All that a further thread does. */
export function serve(mainThread: MessagePort): void {
  mainThread.on('message', ({ service, port }: Order) => SERVICES[service](port));
}
