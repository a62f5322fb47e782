import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  readdirSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { loadBundle } from '../../bin/bundle.js';
import { Report } from '../../src/common/diagnostics/diagnostic.js';
import { buildInTurn } from '../../src/pipeline/builder.js';
import { renderFleet } from '../../src/pipeline/render.js';
import { BuildCache } from '../../src/workspace/build-cache.js';
import { loadWorkspace } from '../../src/workspace/workspace.js';
import { PROJECT, TestFleet } from '../support/fleet.js';
import { largeFleet } from '../support/large-fleet.js';
import { spawnRender } from '../support/process.js';
import { renderAndCommit } from '../support/steps.js';
import { withBackups } from '../support/tenant-settings.js';

// Only the real program has a cache, so a run in this process is the same run without one.

const { programDigest } = loadBundle();
const CACHE = '.git/tenantry';
const withImage = (image) => ({ workers: [{ name: 'general', machine: { image } }] });

const start = largeFleet(50).setTenant('acme', withImage('registry.example.com/first:{version}'));
beforeAll(async () => {
  await start.render();
  start.commit();
});

/** A committed fleet, with a cache of all its tenants. */
async function cachedFleet() {
  const fleet = TestFleet.copyOf(start.dir);
  expect(await spawnRender(fleet.dir)).toMatchObject({ code: 0 });
  return fleet;
}

const cacheFileOf = (fleet) => join(CACHE, readdirSync(fleet.path(CACHE))[0]);

/** The tenants that the cache leaves to be built, because it does not know their input. */
function unknownIn(fleet) {
  const report = new Report();
  const workspace = loadWorkspace(fleet.dir, {}, report);
  const names = [];
  const builder = BuildCache.open(workspace, programDigest, 'read').before((jobs, providers) => {
    names.push(...jobs.map(({ input }) => input.tenant.name));
    return buildInTurn(jobs, providers);
  });
  expect(renderFleet({ ...workspace, builder }, report)).toBeDefined();
  return names;
}

const everyTenantOf = (fleet) => fleet.list('ledger/tenants').length;

/** Runs a command that writes nothing, with the cache and without. */
async function expectSameAnswer(fleet, ...args) {
  const cached = await spawnRender(fleet.dir, args);
  const { code, stdout, stderr, errors } = await fleet.run(...args);
  expect(cached).toMatchObject({ code, stdout, stderr });
  return { stdout, errors };
}

async function expectSameRender(fleet, ...args) {
  const plain = TestFleet.copyOf(fleet.dir);
  const { stdout, stderr } = await plain.render(...args);
  expect(await spawnRender(fleet.dir, args)).toMatchObject({ code: 0, stdout, stderr });
  expect(fleet.snapshot()).toEqual(plain.snapshot());
}

test('the first render of a fleet serves the runs after its commit, and is no part of that', async () => {
  const fleet = largeFleet(50);
  fleet.commit();

  await spawnRender(fleet.dir);
  fleet.commit();

  expect(unknownIn(fleet)).toEqual([]);
  expect(fleet.git('ls-files').split('\n')).toEqual(fleet.list());
});

test('an edited tenant is built again, and its plan, check and render are as without a cache', async () => {
  const fleet = await cachedFleet();
  fleet.setTenant('acme', withImage('registry.example.com/second:{version}'));
  const cache = fleet.read(cacheFileOf(fleet));

  expect(unknownIn(fleet)).toEqual(['acme']);
  const plan = await expectSameAnswer(fleet, 'plan', '--format', 'json');
  expect(JSON.parse(plan.stdout).changes).not.toEqual([]);
  expect((await expectSameAnswer(fleet, '--check')).errors).not.toEqual([]);
  expect(fleet.read(cacheFileOf(fleet)) === cache).toBe(true);

  await expectSameRender(fleet);
  expect(unknownIn(fleet)).toEqual([]);
});

test('the templates that a baseline keeps count as input', async () => {
  const fleet = await cachedFleet();
  fleet.setTenant('acme', withImage('registry.example.com/second:{version}'));
  await spawnRender(fleet.dir);

  // Against no baseline, the first image's template has never run and would not be rendered.
  const { errors } = await expectSameAnswer(fleet, '--check', '--base', 'none');

  expect(errors.map(({ file }) => file)).toContain(
    fleet.outputPath('tenants/acme/workers/general.yaml'),
  );
});

test('every stage of a move and of a hibernation is remembered, and checks as without a cache', async () => {
  const fleet = TestFleet.copyOf(start.dir);
  const awake = withBackups();
  fleet.setTenant('z0', awake);
  fleet.setTenant('mover', { controlPlane: { ...awake.controlPlane, host: 'east' } });
  await renderAndCommit(fleet);
  fleet.setTenant('mover', awake).setTenant('z0', { ...awake, hibernated: true });
  const stages = [
    ['tenants/z0.yaml', '--accept=workers-stopped'],
    ['hibernate', 'z0'],
    ['move', 'mover', '--host=west'],
    ...Array(3).fill(['move', 'mover']),
  ];

  for (const command of stages) {
    await renderAndCommit(fleet, ...command);
    expect(await spawnRender(fleet.dir)).toMatchObject({ code: 0 });

    expect(fleet.git('status', '--porcelain')).toBe('');
    expect(unknownIn(fleet)).toEqual([]);
    expect((await expectSameAnswer(fleet, '--check')).errors).toEqual([]);
  }
  expect(fleet.record('mover').host).toBe('west');
});

test('a change to the platform, or to a file that a tenant includes, is seen', async () => {
  const fleet = TestFleet.copyOf(start.dir);
  const settings = (colour) =>
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'settings', namespace: 'default' },
      data: { colour },
    });
  fleet.write('addons/own/settings.yaml', settings('red'));
  fleet.setTenant('z0', { addons: { own: { path: 'addons/own' } } });
  expect(await spawnRender(fleet.dir)).toMatchObject({ code: 0 });
  fleet.commit();
  expect(unknownIn(fleet)).toEqual([]);

  fleet.write('addons/own/settings.yaml', settings('blue'));
  expect(unknownIn(fleet)).toEqual(['z0']);

  const platform = fleet.readYaml('platform.yaml');
  platform.spec.gitops.interval = '7m';
  fleet.write('platform.yaml', JSON.stringify(platform));
  expect(unknownIn(fleet)).toHaveLength(everyTenantOf(fleet));
});

test('no damage to the output is hidden, even if it keeps the size and the time of a file', async () => {
  const fleet = await cachedFleet();
  const fileOf = (tenant) => fleet.outputPath(`tenants/${tenant}/cluster/cluster.yaml`);
  const [edited, longer, shorter, missing] = ['z1', 'z2', 'z3', 'z4'].map(fileOf);
  const extra = fileOf('z5').replace('cluster.yaml', 'extra.yaml');
  const { atime, mtime } = statSync(fleet.path(edited));
  fleet.write(edited, fleet.read(edited).replace('name: z1', 'name: z9'));
  utimesSync(fleet.path(edited), atime, mtime);
  fleet.write(longer, `${fleet.read(longer)}\n`).write(shorter, fleet.read(shorter).slice(0, -1));
  fleet.remove(missing).write(extra, fleet.read(fileOf('z5')));

  const { errors } = await expectSameAnswer(fleet, '--check');

  expect(errors.map(({ file, code }) => [file, code]).sort()).toEqual(
    [
      [edited, 'file-stale'],
      [longer, 'file-stale'],
      [shorter, 'file-stale'],
      [missing, 'file-missing'],
      [extra, 'file-extra'],
    ].sort(),
  );
  await expectSameRender(fleet);
  expect(fleet.git('status', '--porcelain')).toBe('');
});

test('a link to the right bytes, or a named pipe, is refused as without a cache', async () => {
  const fleet = await cachedFleet();
  const [link, pipe] = ['z1', 'z2'].map((name) => fleet.outputPath(`sync/${name}.yaml`));
  fleet.write('copy.yaml', fleet.read(link)).remove(link).remove(pipe);
  symlinkSync(fleet.path('copy.yaml'), fleet.path(link));
  execFileSync('mkfifo', [fleet.path(pipe)]);

  const { errors } = await expectSameAnswer(fleet, '--check');

  expect(errors.map(({ file }) => file).sort()).toEqual([link, pipe].sort());
});

test("an edit to a tenant's record is not hidden", async () => {
  const fleet = await cachedFleet();
  const record = 'ledger/tenants/acme.yaml';
  fleet.write(record, fleet.read(record).replace(/(-apiserver: ).*/, '$1abcdefabcd'));

  expect((await expectSameAnswer(fleet, '--check')).errors).toMatchObject([
    { code: 'file-stale', file: record },
  ]);
});

test('a deleted output is left to the builder, which has the threads', async () => {
  const fleet = (await cachedFleet()).remove('dist-manifests');

  expect(unknownIn(fleet)).toHaveLength(everyTenantOf(fleet));
});

test('an upgrade shows in the check, even one that arrived while the last render was running', async () => {
  const installed = new TestFleet();
  for (const path of ['bin', 'dist/cli/main.cjs', 'package.json']) {
    cpSync(join(PROJECT, path), installed.path(path), { recursive: true });
  }
  const bundle = 'dist/cli/main.cjs';
  installed.write('next.cjs', installed.read(bundle).replaceAll('Etc/UTC', 'Etc/Zulu'));
  // A render's first call to Git comes after it has loaded, and before it starts a thread.
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  installed.write(
    'path/git',
    `#!/bin/sh\nmv "$INSTALLED/next.cjs" "$INSTALLED/${bundle}" 2>/dev/null\nexec "${git}" "$@"\n`,
  );
  chmodSync(installed.path('path/git'), 0o755);
  const env = { INSTALLED: installed.dir, PATH: `${installed.path('path')}:${process.env.PATH}` };
  const options = { env, program: installed.path('bin/render.js') };
  const fleet = largeFleet(110);
  await fleet.render();
  fleet.commit();

  expect(await spawnRender(fleet.dir, [], options)).toMatchObject({ code: 0 });
  expect(fleet.git('status', '--porcelain')).toBe('');
  expect(await spawnRender(fleet.dir, ['--check'], options)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/z109\/.*etcd-defrag\.yaml.*file-stale/),
  });
});

test('a damaged cache is not used', async () => {
  const fleet = await cachedFleet();
  expect(unknownIn(fleet)).toEqual([]);

  const cache = fleet.path(cacheFileOf(fleet));
  truncateSync(cache, statSync(cache).size - 1);
  expect(unknownIn(fleet)).toHaveLength(everyTenantOf(fleet));
});

test('a render succeeds where the cache cannot be written', async () => {
  const fleet = TestFleet.copyOf(start.dir).write(CACHE, 'in the way');

  expect(await spawnRender(fleet.dir)).toMatchObject({ code: 0 });
  expect(fleet.read(CACHE)).toBe('in the way');
});

test('a refused render, and a fleet with plugins, leave no cache', async () => {
  const patch = { target: { kind: 'Deployment', name: 'nothing' }, merge: { spec: {} } };
  const refused = TestFleet.copyOf(start.dir).setTenant('z0', { patches: [patch] });
  const extended = TestFleet.copyOf(start.dir);
  const platform = extended.readYaml('platform.yaml');
  platform.spec.plugins = ['./plugin.mjs'];
  extended.write('platform.yaml', JSON.stringify(platform));
  extended.write('plugin.mjs', 'export default { tenant() {} };');

  expect(await spawnRender(refused.dir)).toMatchObject({ code: 1 });
  expect(await spawnRender(extended.dir)).toMatchObject({ code: 0 });

  expect([refused.exists(CACHE), extended.exists(CACHE)]).toEqual([false, false]);
});
