import { statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { progressOn } from '../../src/commands/terminal.js';
import { HEADER } from '../../src/renderers/files.js';
import { Output } from '../../src/renderers/output.js';
import { PROJECT, TestFleet } from '../support/fleet.js';
import { spawnRender } from '../support/process.js';
import { renderedFleet } from '../support/steps.js';

const SYNC = 'dist-manifests/sync/acme.yaml';

describe('the output', () => {
  test('has the same bytes in another folder, locale, time zone and cdk8s environment', async () => {
    const here = await renderedFleet();
    const there = TestFleet.of();
    const env = {
      LC_ALL: 'tr_TR.UTF-8',
      TZ: 'Pacific/Kiritimati',
      CDK8S_DISABLE_SORT: '1',
      CDK8S_OUTDIR: 'x',
      CDK8S_LEGACY_HASH: '1',
    };
    expect(await spawnRender(there.dir, [], { env })).toMatchObject({ code: 0 });
    expect(there.snapshot()).toEqual(here.snapshot());
  });

  test("is all that is printed, whatever the YAML parser's debugging variables say", async () => {
    const env = { LOG_TOKENS: '1', LOG_STREAM: '1' };
    const { stdout } = await spawnRender(TestFleet.of().dir, ['plan', '--format', 'json'], { env });
    expect(JSON.parse(stdout).changes).not.toEqual([]);
  });

  test('is not rewritten when nothing changes', async () => {
    const fleet = await renderedFleet();
    const stamps = () =>
      fleet
        .list()
        .map((path) => statSync(fleet.path(path), { bigint: true }))
        .map(({ ino, mtimeNs }) => [ino, mtimeNs]);
    const before = stamps();
    expect((await fleet.render()).stdout).toContain('nothing changed');
    expect(stamps()).toEqual(before);
  });

  test('loses stale files of ours, and no others', async () => {
    const fleet = await renderedFleet();
    const theirs = [
      'README.md',
      'sync/kustomization.yaml',
      'tenants/acme/workers/notes.txt',
      'tenants/acme/old/mine.yaml',
    ];
    for (const path of theirs) fleet.write(`dist-manifests/${path}`, 'mine');
    const before = fleet.snapshot();
    await fleet
      .write('dist-manifests/tenants/acme/old/stale.yaml', HEADER)
      .write('dist-manifests/sync/gone.yaml', HEADER)
      .render();
    expect(fleet.snapshot()).toEqual(before);
  });

  test.each([SYNC, `${SYNC}/inside`, 'dist-manifests/tenants'])(
    'never overwrites a stranger at %s',
    async (path) => {
      expect(await TestFleet.of().write(path, 'mine').refusal()).toMatchObject([
        { code: 'foreign-file' },
      ]);
    },
  );

  test.each(['.', 'tenants', 'ledger/out'])(
    "may not be at %s, among the fleet's own files",
    async (output) => {
      expect(await TestFleet.of({ acme: {} }, { output }).refusal()).toMatchObject([
        { code: 'invalid-value', file: 'platform.yaml' },
      ]);
    },
  );
});

test('files that wait compressed, as in a very large fleet, come back as they were', async () => {
  const fleet = await renderedFleet({
    acme: {},
    globex: { addons: { traefik: { values: { note: 'é\0😀' } } } },
  });
  const batches = ['platform', 'tenants/acme', 'tenants/globex'].map(
    (folder) => new Map(Object.entries(fleet.snapshot(`dist-manifests/${folder}`))),
  );
  const output = new Output(10_000);
  for (const batch of batches) {
    const sizes = new Map([...batch].map(([path, text]) => [path, Buffer.byteLength(text)]));
    output.add({ bytes: Buffer.from([...batch.values()].join('')), sizes });
  }
  const expected = new Map(batches.flatMap((batch) => [...batch]));
  expect(output.toMap([...expected.keys()].reverse())).toEqual(expected);
});

describe('a symbolic link', () => {
  test.each([
    'dist-manifests',
    'dist-manifests/tenants',
    'dist-manifests/tenants/acme',
    SYNC,
    'ledger',
    'ledger/pools',
  ])('at %s leads no write outside', async (path) => {
    const outside = new TestFleet({ 'acme.yaml': HEADER });
    const fleet = TestFleet.of().write(path, '').remove(path);
    symlinkSync(path === SYNC ? outside.path('acme.yaml') : outside.dir, fleet.path(path));
    expect((await fleet.run()).errors).toMatchObject([{ code: 'symbolic-link', file: path }]);
    expect(outside.snapshot()).toEqual({ 'acme.yaml': HEADER });
  });

  test('leads no delete outside', async () => {
    const outside = new TestFleet({ 'layer/stale.yaml': HEADER });
    const fleet = await renderedFleet();
    symlinkSync(outside.dir, fleet.path('dist-manifests/tenants/gone'));
    await fleet.render();
    expect(outside.list()).toEqual(['layer/stale.yaml']);
  });
});

describe('--check', () => {
  test('passes after a render, and after that render is committed', async () => {
    const fleet = await renderedFleet();
    await fleet.render('--check');
    fleet.commit();
    await fleet.render('--check');
  });

  test.each([
    [
      'an edited file',
      (fleet) => fleet.write(SYNC, `${fleet.read(SYNC)}# edit\n`),
      'file-stale',
      SYNC,
    ],
    [
      'a file saved as UTF-16',
      (fleet) => fleet.write(SYNC, Buffer.from(fleet.read(SYNC), 'utf16le')),
      'file-stale',
      SYNC,
    ],
    ['a stale file', (fleet) => fleet.setTenant('acme', { paused: true }), 'file-stale', SYNC],
    [
      'a stale ledger',
      (fleet) => fleet.setTenant('acme', { version: 'v1.34.4' }),
      'file-stale',
      'ledger/tenants/acme.yaml',
    ],
    ['a missing file', (fleet) => fleet.remove(SYNC), 'file-missing', SYNC],
    [
      'an extra file of ours',
      (fleet) => fleet.write('dist-manifests/sync/x.yaml', HEADER),
      'file-extra',
      'dist-manifests/sync/x.yaml',
    ],
    [
      'a manifest slipped into a layer',
      (fleet) => fleet.write('dist-manifests/tenants/acme/workers/x.yaml', 'kind: Pod'),
      'file-extra',
      'dist-manifests/tenants/acme/workers/x.yaml',
    ],
  ])('catches %s, and writes nothing', async (_, spoil, code, file) => {
    expect(await spoil(await renderedFleet()).refusal('--check')).toContainEqual(
      expect.objectContaining({ code, file }),
    );
  });
});

describe('processes', () => {
  const dieAt = (fleet, change) =>
    spawnRender(fleet.dir, [], {
      env: { DIE_AT: change },
      nodeArgs: ['--require', join(PROJECT, 'test/support/die-at-write.cjs')],
    });

  test('wherever a render is killed, no file is half written, and the next one ends in the clean result', async () => {
    const start = TestFleet.of();
    start.commit();
    await start.setTenant('draft').render();
    start
      .remove('tenants/draft.yaml')
      .setTenant('acme', { version: 'v1.35.0' })
      .setTenant('globex');
    const clean = TestFleet.copyOf(start.dir);
    const changes = Number(/changes: (\d+)/.exec((await dieAt(clean, 1e9)).stderr)[1]);
    const [before, after] = [start.snapshot(), clean.snapshot()];

    // The first dozen changes are the ledger's.
    const early = fc.sample(fc.integer({ min: 3, max: 12 }), { seed: 8, numRuns: 3 });
    for (const change of [
      1,
      2,
      ...early,
      ...fc.sample(fc.integer({ min: 13, max: changes }), { seed: 8, numRuns: 6, unbiased: true }),
    ]) {
      const fleet = TestFleet.copyOf(start.dir);
      expect((await dieAt(fleet, change)).signal).toBe('SIGKILL');
      for (const path of fleet.list().filter((file) => file.endsWith('.yaml')))
        expect([before[path], after[path]]).toContain(fleet.read(path));
      expect((await fleet.run('--check')).code).toBe(1);
      await fleet.render();
      expect(fleet.snapshot(), `killed at change ${change}`).toEqual(after);
    }
  });

  test('renders at once take turns', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const fleet = TestFleet.of(Object.fromEntries(names.map((name) => [name, {}])));
    const results = await Promise.all(
      names.map((name) => spawnRender(fleet.dir, [`tenants/${name}.yaml`])),
    );
    expect(results).toMatchObject(names.map(() => ({ code: 0 })));
    await fleet.render('--check');
    const endpoints = names.map(
      (name) => fleet.object('Cluster', name).spec.controlPlaneEndpoint.host,
    );
    expect(new Set(endpoints).size).toBe(names.length);
  });
});

test('a slow run counts tenants on a terminal and clears the line, and a pipe gets nothing', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const written = [];
  const write = (text) => written.push(text);
  const progress = progressOn({ isTTY: true, write });
  progress(1, 3);
  expect(written).toEqual([]);
  vi.advanceTimersByTime(1000);
  progress(2, 3);
  progress(3, 3);
  expect(written).toEqual(['\r\u001b[KRendering 2 of 3 tenants', '\r\u001b[K']);
  expect(progressOn({ write })).toBeUndefined();
});
