// Measures the speed targets, each as a ratio within this one run. docs/speed.md has the method and the figures.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { commit, readEveryFile, tenantFile, writeFleet, writeTenant } from './fleet.js';
import { templateAll, writeChart } from './helm.js';
import { interleaved, render, renderWatchingMemory, renderWithout, run } from './measure.js';

const GITOPS = { url: 'https://git.example.com/platform/fleet.git', partitions: 32 };
const scratch = mkdtempSync(join(tmpdir(), 'tenantry-bench-'));
const at = (name) => join(scratch, name);

function show(name, seconds) {
  console.log(`${name.padEnd(52)}${seconds.toFixed(3).padStart(9)} s`);
}

function judge(name, value, relation, target) {
  const met = relation === '>=' ? value >= target : value <= target;
  console.log(
    `  ${name.padEnd(50)}${value.toFixed(2).padStart(9)}   target ${relation} ${target}: ${met ? 'met' : 'MISSED'}`,
  );
}

let fleets = 0;
const newFleet = (size) => writeFleet(at(`fleet-${fleets++}`), size, GITOPS);

async function oneTenant() {
  const ofOne = (work) => ({ prepare: () => newFleet(1), work });
  const { node, alone, compiled } = await interleaved(21, {
    node: { work: () => run(process.execPath, ['-e', '0']) },
    alone: ofOne((root) => render(root, tenantFile(0))),
    compiled: ofOne((root) => renderWithout('bytecode', root, tenantFile(0))),
  });
  show('node -e 0', node);
  show('one tenant alone', alone);
  judge('times node -e 0', alone / node, '<=', 8);
  show('the same without bytecode', compiled);
}

/** `sample` is a rendered fleet of one. */
async function thousandTenants(sample) {
  const chart = writeChart(at('chart'), sample);
  const fleet = newFleet(1000);
  await render(fleet);
  commit(fleet);
  let peak = 0;
  const times = await interleaved(5, {
    helm: { prepare: (round) => at(`helm-${round}`), work: (to) => templateAll(chart, to, 1000) },
    cold: {
      prepare: () => newFleet(1000),
      work: async (root) => {
        peak = Math.max(peak, await renderWatchingMemory(root));
      },
    },
    oneThread: { prepare: () => newFleet(1000), work: (root) => renderWithout('threads', root) },
    plan: {
      prepare(round) {
        writeTenant(fleet, 500, { image: `ubuntu-${round}` });
        readEveryFile(fleet);
      },
      work: () => render(fleet, 'plan', '--base', 'HEAD'),
    },
    freshPlan: { work: () => renderWithout('cache', fleet, 'plan', '--base', 'HEAD') },
    within: { work: () => render(fleet, tenantFile(500)) },
    check: { work: () => render(fleet, '--check') },
    freshCheck: { work: () => renderWithout('cache', fleet, '--check') },
  });
  const { cold } = times;
  show('helm template, 1,000 tenants', times.helm);
  show('1,000 tenants from cold', cold);
  judge('times as fast as Helm', times.helm / cold, '>=', 7);
  judge('peak MiB', peak, '<=', 1024);
  show('the same on one thread', times.oneThread);
  const afterOneChange = [
    ['one changed tenant within the 1,000', times.within, 0.25],
    ['plan of that change', times.plan, 0.7],
    ['--check after it', times.check, 0.7],
  ];
  for (const [name, seconds, target] of afterOneChange) {
    show(name, seconds);
    judge('share of the cold render', seconds / cold, '<=', target);
  }
  show('the plan without the cache', times.freshPlan);
  show('--check without the cache', times.freshCheck);
}

async function tenThousandTenants() {
  let peak = 0;
  const work = async (root) => {
    peak = Math.max(peak, await renderWatchingMemory(root));
  };
  const { cold, large } = await interleaved(3, {
    cold: { prepare: () => newFleet(1000), work },
    large: { prepare: () => newFleet(10_000), work },
  });
  show('1,000 tenants from cold, in turns with 10,000', cold);
  show('10,000 tenants from cold', large);
  judge('times the 1,000', large / cold, '<=', 12);
  judge('peak MiB', peak, '<=', 2048);
}

async function fastPaths(sample) {
  const outfile = at('fast-paths.cjs');
  buildSync({ entryPoints: ['bench/fast-paths.ts'], bundle: true, platform: 'node', outfile });
  console.log(`\n${(await run(process.execPath, [outfile, sample])).stdout}`);
}

try {
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n`);
  const sample = writeFleet(at('sample'), 1);
  await render(sample);
  await oneTenant();
  await thousandTenants(sample);
  await tenThousandTenants();
  await fastPaths(sample);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
