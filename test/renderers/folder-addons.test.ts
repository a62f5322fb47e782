import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { errorsOf, errorsWithFilesOf } from '../support/diagnostics.js';
import { healthy, list } from '../support/exports.js';
import { TestFleet } from '../support/fleet.js';
import { namesOf, ofKind } from '../support/objects.js';
import { headlines, planOf } from '../support/plan.js';
import { ARGO, ENGINES } from '../support/platform-settings.js';
import { renderAndCommit } from '../support/steps.js';

const object = (kind, name, metadata = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, ...metadata },
});
const withFolder = (settings = {}, spec = {}) => ({
  ...spec,
  addons: { base: { path: 'addons/base/', ...settings } },
});

function fleetWith(spec, platform = {}, objects = [object('ConfigMap', 'one')]) {
  const text = objects.map((each) => stringify(each)).join('---\n');
  return TestFleet.of({ acme: spec }, platform).write('addons/base/objects.yaml', text);
}

const inFolder = (fleet) => fleet.objects('tenants/acme/addon.base');

test("every manifest below the folder is delivered, in the addon's namespace unless it has its own", async () => {
  const items = [
    object('ConfigMap', '{tenant}', { namespace: 'default' }),
    object('PersistentVolume', 'disk'),
  ];
  const fleet = fleetWith(withFolder(), { placeholders: true })
    .write('addons/base/more/exported.JSON', list(items))
    .write('addons/base/README.md', 'Not a manifest.')
    .write('addons/base/.draft.yaml', 'nor: this');
  await fleet.render();

  expect(inFolder(fleet).map(({ metadata }) => [metadata.name, metadata.namespace])).toEqual([
    ['acme', 'default'],
    ['disk', undefined],
    ['one', 'base'],
  ]);
  expect(fleet.object('PersistentVolume').metadata.annotations).toEqual({
    'kustomize.toolkit.fluxcd.io/prune': 'disabled',
  });
  expect(fleet.object('Namespace', 'base', 'tenants/acme/system')).toBeDefined();
});

test('a namespace that the folder declares is rendered once, and `privileged` labels it', async () => {
  const fleet = fleetWith(withFolder({ privileged: true }), {}, [
    object('Namespace', 'base'),
    object('ConfigMap', 'one'),
  ]);
  await fleet.render();
  expect(fleet.object('Namespace', 'base').metadata.labels).toEqual({
    'pod-security.kubernetes.io/enforce': 'privileged',
  });
});

test('under Flux it waits for the folders and the charts that it depends on', async () => {
  const spec = withFolder({ dependsOn: ['traefik', 'first'] });
  spec.addons.first = { path: 'addons/base', namespace: 'first' };
  const fleet = fleetWith(spec);
  await fleet.render();

  const sync = fleet.object('Kustomization', 'acme.addon.base').spec;
  expect(sync).toMatchObject({
    path: './dist-manifests/tenants/acme/addon.base',
    kubeConfig: { secretRef: { name: 'acme-kubeconfig' } },
    deletionPolicy: 'Delete',
  });
  const awaited = sync.dependsOn.map(({ name }) => fleet.object('Kustomization', name));
  expect(namesOf(awaited)).toEqual(['acme.system', 'acme.after.base', 'acme.addon.first']);
  const { kubeConfig, healthChecks, path } = awaited[1].spec;
  const { name, namespace } = fleet.object('HelmRelease', /traefik/).metadata;
  expect([kubeConfig, healthChecks]).toMatchObject([
    undefined,
    [{ kind: 'HelmRelease', name, namespace }],
  ]);
  expect(fleet.list(path)).toHaveLength(1);
});

test('under Argo CD, what stays behind when it leaves Git is not out of sync, and keeps its own options', async () => {
  const annotations = {
    'argocd.argoproj.io/sync-options': 'Validate=false, Prune=true',
    'argocd.argoproj.io/compare-options': 'ServerSideDiff=true',
  };
  const objects = [{ layer: 'namespace', object: object('PersistentVolumeClaim', 'kept') }];
  const fleet = fleetWith(withFolder({}, { objects }), ARGO, [
    object('PersistentVolumeClaim', 'data', { annotations }),
  ]);
  await fleet.render();
  const optionsOf = (kind, name) =>
    Object.keys(annotations).map((key) => fleet.object(kind, name).metadata.annotations[key]);
  const guard = 'Prune=false,Delete=false';
  expect(optionsOf('Namespace', 'base')).toEqual([guard, 'IgnoreExtraneous']);
  expect(optionsOf('Namespace', 'metallb-system')).toEqual([guard, 'IgnoreExtraneous']);
  expect(optionsOf('PersistentVolumeClaim', 'kept')).toEqual([guard, 'IgnoreExtraneous']);
  expect(optionsOf('PersistentVolumeClaim', 'data')).toEqual([
    `${guard},Validate=false`,
    'IgnoreExtraneous,ServerSideDiff=true',
  ]);
  expect(optionsOf('Cluster', 'acme')).toEqual([guard, undefined]);
});

test("under Argo CD it is an Application in the tenant's project", async () => {
  const fleet = fleetWith(withFolder(), ARGO);
  await fleet.render();
  expect(fleet.object('Application', 'acme.addon.base', 'tenants/acme/addons').spec).toMatchObject({
    project: 'tenant-acme',
    source: { path: 'dist-manifests/tenants/acme/addon.base' },
    destination: { name: 'tenant-acme', namespace: 'base' },
  });
});

describe.each(ENGINES)('under %s, as a chart does', (engine) => {
  const platform = { gitops: { engine } };
  const isRunning = (fleet) => {
    const { suspend, syncPolicy } = fleet.objects('tenants/acme/addons/base.yaml')[0].spec;
    return syncPolicy ? 'automated' in syncPolicy : !suspend;
  };

  test('it pauses with its tenant, though not together with a change', async () => {
    const fleet = fleetWith(withFolder(), platform);
    await renderAndCommit(fleet);
    expect(isRunning(fleet)).toBe(true);
    fleet
      .setTenant('acme', withFolder({}, { paused: true }))
      .write('addons/base/two.yaml', stringify(object('ConfigMap', 'two')));
    expect(await errorsOf(fleet)).toEqual(['paused-change paused: true']);
    await fleet.remove('addons/base/two.yaml').render();
    expect(isRunning(fleet)).toBe(false);
  });

  test('it is let go in a retirement', async () => {
    const fleet = fleetWith(withFolder(), platform);
    await renderAndCommit(fleet);
    await renderAndCommit(fleet, 'retire', 'acme');
    expect(isRunning(fleet)).toBe(false);
    await fleet.render('retire', 'acme');
    expect(inFolder(fleet)).toEqual([]);
  });

  test('it needs consent to go if it holds data, and leads the plan', async () => {
    const fleet = fleetWith(withFolder({ holdsData: true }), platform);
    await renderAndCommit(fleet);
    fleet.setTenant('acme', withFolder({ holdsData: true, enabled: false }));
    expect(await errorsOf(fleet)).toEqual(['addon-removed base:']);
    await fleet.render('.', '--accept=addon-removed');
    expect(headlines(await planOf(fleet))).toContain('deletion: addon base');
  });

  test('it counts in `render status`', async () => {
    const fleet = fleetWith(withFolder(), platform);
    await fleet.render();
    const status = (items) => fleet.runWith({ stdin: list(items) }, 'status', '-');
    expect((await status(healthy(fleet))).code).toBe(0);
    const { stdout } = await status(
      healthy(fleet).filter(({ metadata }) => metadata.name !== 'acme.addon.base'),
    );
    expect(stdout).toMatch(/acme\.addon\.base is not in the export/);
  });
});

test('moving the folder changes no output', async () => {
  const fleet = fleetWith(withFolder({ holdsData: true }));
  await renderAndCommit(fleet);
  fleet.git('mv', 'addons/base', 'addons/moved');
  fleet.setTenant('acme', withFolder({ holdsData: true, path: 'addons/moved' }));
  expect(headlines(await planOf(fleet))).toEqual([]);
  expect(ofKind(inFolder(fleet), 'ConfigMap')).toHaveLength(1);
});

describe('refusals', () => {
  test.each([
    [withFolder({ version: '1.0.0' }), 'no-effect version: 1.0.0'],
    [withFolder({ values: { a: 1 } }), 'no-effect values:'],
    [withFolder({ path: 'addons/missing' }), 'file-unreadable path: addons/missing'],
    [withFolder({ path: '.' }), 'invalid-value path: "."'],
    [withFolder({ dependsOn: ['base'] }), 'addon-cycle - base'],
    [{ addons: { traefik: { path: 'addons/base' } } }, 'invalid-value path: addons/base'],
    [
      { addons: { ...withFolder().addons, traefik: { dependsOn: ['base'] } } },
      'invalid-value - base',
    ],
  ])('%j', async (spec, error) => {
    expect(await errorsOf(fleetWith(spec))).toEqual([error]);
  });

  test.each([
    ['secret.yaml', { ...object('Secret', 'a'), stringData: { key: 'value' } }, 'secret-in-git'],
    ['kustomization.yaml', { resources: ['objects.yaml'] }, 'wrong-document'],
    ['nameless.yaml', { apiVersion: 'v1', kind: 'ConfigMap' }, 'missing-field'],
  ])('%s in the folder', async (file, data, code) => {
    const fleet = fleetWith(withFolder()).write(`addons/base/${file}`, stringify(data));
    expect(await errorsWithFilesOf(fleet)).toEqual([
      expect.stringContaining(`${code} addons/base/${file}`),
    ]);
  });

  test('a folder without manifests', async () => {
    expect(await errorsOf(fleetWith(withFolder(), {}, []))).toEqual([
      'file-unreadable path: addons/base/',
    ]);
  });

  test("a tenant's own folder under a name that its team is allowed", async () => {
    const teams = [
      {
        name: 'web',
        allowed: { addons: ['cilium', 'cert-manager', 'metallb', 'traefik', 'base'] },
      },
    ];
    expect(await errorsOf(fleetWith(withFolder({}, { team: 'web' }), { teams }))).toEqual([
      'addon-denied path: addons/base/',
    ]);
  });
});

test('a name whose folder Flux would leave out is refused under Flux alone', async () => {
  const named = (name) => ({ addons: { [name]: { path: 'addons/base' } } });

  expect(await fleetWith(named('zip')).refusal()).toMatchObject([
    {
      code: 'reserved-name',
      file: 'tenants/acme.yaml',
      fix: expect.stringContaining('zip-manifests'),
    },
  ]);
  await fleetWith(named('zip-manifests')).render();
  await fleetWith(named('zip'), { gitops: { engine: 'argocd' } }).render();
});
