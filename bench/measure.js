import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';

// npm runs its scripts in the project's folder.
const BIN = resolve('bin/render.js');
const PEAK_MEMORY = resolve('bench/peak-memory.cjs');

// NODE_EXTRA_CA_CERTS alone can triple Node's start-up, which would flatter every ratio to `node -e 0`.
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')),
);

export function run(program, args, cwd) {
  return promisify(execFile)(program, args, { cwd, env: ENV, maxBuffer: 2 ** 28 });
}

export const render = (cwd, ...args) => run(process.execPath, [BIN, ...args], cwd);

/** The same without one of the program's fast paths: see without.js. */
export const renderWithout = (fastPath, cwd, ...args) =>
  run(process.execPath, [resolve('bench/without.js'), fastPath, ...args], cwd);

/** Renders the fleet, and gives the peak resident memory in MiB. */
export async function renderWatchingMemory(cwd) {
  const { stderr } = await run(process.execPath, ['--require', PEAK_MEMORY, BIN], cwd);
  return Number(/peak KiB: (\d+)\s*$/.exec(stderr)[1]) / 1024;
}

/**
 * Times each command once in every round, so that a machine whose speed drifts slows them all alike.
 * A command is `{ work, prepare }`, and `prepare` is not timed. Gives each one's median in seconds.
 */
export async function interleaved(rounds, commands) {
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, { work, prepare }] of Object.entries(commands)) {
      const prepared = prepare?.(round);
      // Or one measurement would pay for writing the previous one's files to disk.
      await run('sync', []);
      const started = performance.now();
      await work(prepared);
      times[name].push((performance.now() - started) / 1000);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, each]) => [name, median(each)]));
}

export const median = (numbers) =>
  numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
