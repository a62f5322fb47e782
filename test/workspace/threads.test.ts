import { expect, test } from 'vitest';
import { TestFleet } from '../support/fleet.js';
import { largeFleet } from '../support/large-fleet.js';
import { spawnRender } from '../support/process.js';

/** Enough for a thread. That is given the first tenants, which are the varied ones. */
const SIZE = 110;

// Only the real program starts threads, so a run in this process is the same run without them.

test('threads change no byte of the output or the ledger, and no diagnostic', async () => {
  const alone = largeFleet(SIZE);
  const helped = TestFleet.copyOf(alone.dir);

  const { stdout, stderr } = await alone.render();

  expect(stderr).toContain('secret-needed');
  expect(await spawnRender(helped.dir)).toMatchObject({ code: 0, stdout, stderr });
  expect(helped.snapshot()).toEqual(alone.snapshot());
});

test('a mistake that only the build finds is refused with its position, and nothing is written', async () => {
  const patch = { target: { kind: 'Deployment', name: 'nothing' }, merge: { spec: {} } };
  const fleet = largeFleet(SIZE).setTenant('a', { patches: [patch] });

  const { code, stderr } = await spawnRender(fleet.dir);

  expect(code).toBe(1);
  expect(stderr).toMatch(/^tenants\/a.yaml:\d+:\d+: error\[patch-unmatched]/m);
  expect(fleet.list('dist-manifests')).toEqual([]);
});

// The platform's files are in the first batch, which a thread is given. The ledger goes before it.
test.each(['dist-manifests/partitions/sync/_platform.yaml', 'ledger/tenants/external.yaml'])(
  'a failure to write %s is reported, and the next render finishes the job',
  async (file) => {
    const clean = largeFleet(SIZE);
    const fleet = TestFleet.copyOf(clean.dir);
    await clean.render();
    const obstacle = `${file}.tenantry-tmp`;
    fleet.write(`${obstacle}/file`, '');

    const { code, stderr } = await spawnRender(fleet.dir);

    expect(code).toBe(1);
    expect(stderr.split('\n').find((line) => /error\[write-failed].*EEXIST/.test(line))).toContain(
      obstacle,
    );
    expect(fleet.exists('ledger/.journal.json')).toBe(file.startsWith('ledger/'));
    expect(await spawnRender(fleet.remove(obstacle).dir)).toMatchObject({ code: 0 });
    expect(fleet.snapshot()).toEqual(clean.snapshot());
  },
);
