import { describe, expect, test } from 'vitest';
import { cascades } from '../support/delivery.js';
import { codesOf } from '../support/diagnostics.js';
import { parseObjects, TestFleet } from '../support/fleet.js';
import { namesOf, ofKind } from '../support/objects.js';
import { headlines, planOf } from '../support/plan.js';
import { ENGINES } from '../support/platform-settings.js';
import { BareRemote } from '../support/remote.js';
import { renderAndCommit, renderedFleet, runningFleet } from '../support/steps.js';
import { variedFleet } from '../support/varied-fleet.js';

const TENANTS = { acme: {}, bank: {}, corp: {} };
const CONSENT = ['.', '--accept=delivery-changed'];

const pathsOf = ({ kind, spec }) => {
  if (kind === 'Kustomization') return [spec.path.replace(/^\.\//, '')];
  if (kind !== 'Application') return [];
  return (spec.sources ?? [spec.source]).flatMap(({ path }) => path ?? []);
};
const foldersIn = (fleet) => [
  ...new Set(fleet.list('dist-manifests').map((file) => file.replace(/\/[^/]+$/, ''))),
];

async function rootOf(fleet) {
  if (fleet.exists('bootstrap')) fleet.remove('bootstrap');
  await fleet.render('init', '--ci=none');
  return parseObjects(fleet.read('bootstrap/root.yaml')).at(-1);
}

/** A fleet with hosts, backups, folders of manifests and every type of control plane. */
async function variedWithPartitions(engine) {
  const fleet = variedFleet(engine, []);
  const platform = fleet.readYaml('platform.yaml');
  platform.spec.gitops.partitions = 4;
  await fleet.write('platform.yaml', JSON.stringify(platform)).render();
  return fleet;
}

describe.each(ENGINES)('under %s', (engine) => {
  const withCount = (partitions?, more = {}) => ({ gitops: { engine, partitions, ...more } });

  test('every folder is synced once, an empty partition too, and no parent cascades', async () => {
    const fleet = await variedWithPartitions(engine);
    const syncs = [await rootOf(fleet), ...fleet.objects()];

    expect(syncs.flatMap(pathsOf).sort()).toEqual(foldersIn(fleet).sort());
    const parents = syncs.filter((object) => pathsOf(object)[0]?.endsWith('/sync'));
    expect(parents).toHaveLength(5);
    expect(namesOf(parents.filter(cascades))).toEqual([]);
  });

  test("a tenant that is added or edited touches only its own files, so pull requests don't meet", async () => {
    const fleet = await runningFleet(TENANTS, withCount(2));
    await fleet
      .setTenant('dock')
      .setTenant('bank', { controlPlane: { replicas: 3 } })
      .render();
    const changed = fleet.git('status', '--porcelain', '-uall', 'dist-manifests').split('\n');

    expect(changed.length).toBeGreaterThan(20);
    expect(
      changed.filter((line) => !/\/tenants\/(bank|dock)\/|\/sync\/dock.yaml/.test(line)),
    ).toEqual([]);
    await fleet.render('--check');
    await fleet.render('--check', 'tenants/acme.yaml');
  });

  test.each([
    [undefined, 2],
    [2, 4],
    [4, 3],
    [2, undefined],
  ])('from %s partitions to %s, no synced folder stays and loses a tenant', async (from, to) => {
    const remote = new BareRemote();
    const gitops = { url: remote.url, branch: 'rendered', sourceBranch: 'main' };
    const fleet = await runningFleet(TENANTS, withCount(from, gitops));
    await fleet.render('publish');
    const holdersOfTenants = () =>
      fleet
        .list('dist-manifests')
        .flatMap((file) => /^(.*)\/[a-z]+\.yaml$/.exec(file)?.[1].match(/.*\/sync$/) ?? []);
    const layerObjects = () =>
      Object.keys(TENANTS).flatMap((name) => fleet.objects(`tenants/${name}`));
    const before = {
      root: await rootOf(fleet),
      holders: holdersOfTenants(),
      objects: layerObjects(),
    };

    await fleet.setPlatform(withCount(to, gitops)).render(...CONSENT);
    const root = await rootOf(fleet);

    expect(before.holders).toHaveLength(3);
    expect(foldersIn(fleet).filter((folder) => before.holders.includes(folder))).toEqual([]);
    expect(root.metadata.name === before.root.metadata.name).toBe(Boolean(from && to));
    expect(layerObjects()).toEqual(before.objects);
    const plan = await planOf(fleet);
    const ofTenants = plan.changes.filter(({ impacts }) => impacts.some(({ tenant }) => tenant));
    expect(ofTenants.map(({ effect }) => effect)).toContain('in-place');
    expect(headlines({ changes: ofTenants }).filter((line) => !/sync|^consent/.test(line))).toEqual(
      [],
    );

    fleet.commit();
    await fleet.render('publish');
    expect(remote.treeAt('rendered')).toBe(fleet.git('rev-parse', 'HEAD:dist-manifests'));
  });

  test('another layout needs consent, and another count does not', async () => {
    const fleet = await runningFleet(TENANTS, withCount());
    expect(new Set(codesOf(await fleet.setPlatform(withCount(2)).refusal()))).toEqual(
      new Set(['delivery-changed']),
    );
    await renderAndCommit(fleet, ...CONSENT);
    await renderAndCommit(fleet.setPlatform(withCount(8)));
    expect(new Set(codesOf(await fleet.setPlatform(withCount()).refusal()))).toEqual(
      new Set(['delivery-changed']),
    );
  });

  test('the count stays while a tenant retires', async () => {
    const fleet = await runningFleet(TENANTS, withCount(2));
    await renderAndCommit(fleet, 'retire', 'bank');

    const errors = await fleet.setPlatform(withCount(4)).refusal();
    expect(errors).toMatchObject([
      { code: 'partitions-busy', message: expect.stringContaining('"bank"') },
    ]);

    await renderAndCommit(fleet.setPlatform(withCount(2)), 'retire', 'bank', '--undo');
    await fleet.setPlatform(withCount(4)).render();
  });

  test('a pause still goes alone, and a stray manifest is still found', async () => {
    const fleet = await runningFleet({ acme: {} }, withCount(2));
    fleet.setTenant('acme', { paused: true, controlPlane: { replicas: 3 } });
    expect(codesOf(await fleet.refusal())).toEqual(['paused-change']);

    fleet
      .setTenant('acme')
      .write(`${fleet.outputPath('tenants/acme')}/system/mine.yaml`, 'kind: Pod\n');
    expect(codesOf(await fleet.refusal('--check'))).toEqual(['file-extra']);
  });

  test('a lost ledger is noticed when the layout changes with it', async () => {
    const fleet = await renderedFleet({ acme: {} }, withCount());
    fleet.remove('ledger').setPlatform(withCount(2));
    expect(codesOf(await fleet.refusal())).toEqual(['ledger-missing']);
  });

  test('a fleet that outgrows its layout is warned, with a count that is enough', async () => {
    const most = engine === 'flux' ? 100 : 160;
    const names = Array.from({ length: most }, (_, index) => [`t${index}`, {}]);
    const pools = [
      { name: 'endpoints', use: ['endpoint'], cidr: '10.40.0.0/22' },
      { name: 'services', use: ['loadBalancer'], cidr: '10.48.0.0/16' },
    ];
    const fleet = TestFleet.of(Object.fromEntries(names), { ...withCount(), pools });
    const warnings = async () => (await fleet.render('tenants/t0.yaml', '--base=none')).diagnostics;
    expect(await warnings()).toEqual([]);

    fleet.setTenant('one-more');
    expect(await warnings()).toMatchObject([
      { code: 'fleet-outgrows-layout', fix: expect.stringContaining('partitions to 16') },
    ]);
    fleet.setPlatform({ ...withCount(1), pools });
    expect(codesOf(await warnings())).toEqual(['fleet-outgrows-layout']);
    fleet.setPlatform({ ...withCount(16), pools });
    expect(await warnings()).toEqual([]);
  });
});

test('under Flux, each Kustomization reads an artifact that holds its folder and no other tenant', async () => {
  const fleet = await variedWithPartitions('flux');
  const objects = fleet.objects();
  const artifacts = ofKind(objects, 'ArtifactGenerator').flatMap(({ spec }) =>
    spec.artifacts.map(({ name, copy }) => ({
      name,
      source: spec.sources[0],
      folders: copy.map(({ from }) => from.replace(/^@source\/|\*\*$/g, '')),
    })),
  );
  const foldersOf = ({ kind, name }) =>
    kind === 'GitRepository' ? [''] : artifacts.find((artifact) => artifact.name === name).folders;
  const holds = (source, folder) => foldersOf(source).some((held) => folder.startsWith(held));

  for (const { source, folders } of artifacts)
    expect(folders.filter((folder) => !holds(source, folder) || !fleet.exists(folder))).toEqual([]);
  const kustomizations = ofKind(objects, 'Kustomization');
  expect(kustomizations.length).toBeGreaterThan(40);
  for (const kustomization of kustomizations) {
    const { metadata, spec } = kustomization;
    expect(holds(spec.sourceRef, `${pathsOf(kustomization)}/`), metadata.name).toBe(true);
    const tenant = metadata.labels['tenantry.dev/tenant'];
    if (tenant)
      expect(foldersOf(spec.sourceRef)).toEqual([`${fleet.outputPath(`tenants/${tenant}`)}/`]);
  }
});

test('a patch cannot give a tenant the files of another', async () => {
  const patch = {
    target: { kind: 'ArtifactGenerator', layer: 'sync' },
    merge: { spec: { artifacts: [] } },
  };
  const fleet = TestFleet.of({ acme: { patches: [patch] } }, { gitops: { partitions: 2 } });
  expect(await fleet.refusal()).toMatchObject([
    { message: expect.stringContaining('spec.artifacts') },
  ]);
});

test('under Argo CD, an Application that reads Git is refreshed only for its own folders', async () => {
  const fleet = await variedWithPartitions('argocd');
  const applications = ofKind([await rootOf(fleet), ...fleet.objects()], 'Application');
  const hasPaths = ({ metadata }) =>
    metadata.annotations['argocd.argoproj.io/manifest-generate-paths'] === '.';

  expect(namesOf(applications.filter(hasPaths))).toEqual(
    namesOf(applications.filter((each) => pathsOf(each).length > 0)),
  );
});

test('under Argo CD, only what is applied on the server goes without validation of its own', async () => {
  const optionsIn = (fleet) =>
    ofKind(fleet.objects(), 'Application').map(({ spec }) => spec.syncPolicy.syncOptions);
  const unvalidated = (fleet) => optionsIn(fleet).filter((each) => each.includes('Validate=false'));

  const partitioned = unvalidated(await variedWithPartitions('argocd'));
  expect(partitioned).not.toEqual([]);
  for (const options of partitioned) expect(options).toContain('ServerSideApply=true');

  const flat = TestFleet.of({ acme: {} }, { gitops: { engine: 'argocd' } });
  await flat.render();
  expect(unvalidated(flat)).toEqual([]);
});
