import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { TestFleet } from '../support/fleet.js';
import { ENGINES } from '../support/platform-settings.js';
import { renderedFleet } from '../support/steps.js';
import { variedFleet } from '../support/varied-fleet.js';
import { expectAccepted, management, runTool, toolPath } from './support/index.js';
import { nameOf } from './support/manifests.js';

const EXAMPLE = join(import.meta.dirname, 'example-fleet');

async function example(engine = 'flux') {
  const fleet = TestFleet.copyOf(EXAMPLE);
  fleet.write(
    'platform.yaml',
    fleet.read('platform.yaml').replace('engine: flux', `engine: ${engine}`),
  );
  await fleet.render();
  return fleet;
}

async function varied(engine) {
  const fleet = variedFleet(engine, []);
  await fleet.render('tenants/stored.yaml', 'tenants/external.yaml');
  return fleet;
}

describe.each(ENGINES)('under %s, the API server accepts', (engine) => {
  const releaseKind = engine === 'flux' ? 'HelmRelease' : 'Application';

  /** Returns the rendered objects. A file that has the same bytes under both engines is applied under Flux alone. */
  async function expectAllAccepted(render) {
    const fleet = await render(engine);
    const objects = fleet.objects();
    const underFlux = engine === 'flux' ? {} : (await render('flux')).snapshot('dist-manifests');
    for (const path of fleet.list('dist-manifests'))
      if (fleet.read(path) === underFlux[path]) fleet.remove(path);

    const stored = await expectAccepted(fleet.path('dist-manifests'));
    expect(stored.map(nameOf).sort()).toEqual(fleet.objects().map(nameOf).sort());
    return objects;
  }

  it('every object of the example fleet', async () => {
    const objects = await expectAllAccepted(example);
    expect(
      objects.filter(
        ({ kind, metadata }) => kind === releaseKind && metadata.name.includes('.addon.'),
      ),
    ).toHaveLength(9);
  });

  it('hosts, shards, pauses, BGP and Secrets from the store', async () => {
    expect((await expectAllAccepted(varied)).map(({ kind }) => kind)).toEqual(
      expect.arrayContaining([
        'ExternalSecret',
        'SecretStore',
        'PushSecret',
        'BGPPeer',
        releaseKind,
      ]),
    );
  });
});

it('a deliberately wrong field fails this tier', async () => {
  const fleet = await renderedFleet();
  const path = 'dist-manifests/tenants/acme/addons/cilium.yaml';
  fleet.write(path, fleet.read(path).replace('targetNamespace:', 'targetNamespaces:'));
  await expect(management.apply(fleet.path(path))).rejects.toThrow(/targetNamespaces/);
});

describe('flux build', () => {
  const withoutMetadata = (objects) =>
    Object.fromEntries(
      objects.map((object) => [nameOf(object), { ...object, metadata: undefined }]),
    );
  const kustomizationsOf = (fleet) =>
    fleet.objects('sync').filter(({ kind }) => kind === 'Kustomization');
  const builtBy = ({ metadata }) => metadata.labels['kustomize.toolkit.fluxcd.io/name'];

  function build(fleet, kustomization) {
    const { metadata, spec } = kustomization;
    const file = fleet
      .write(`${metadata.name}.json`, JSON.stringify(kustomization))
      .path(`${metadata.name}.json`);
    const options = [
      `--namespace=${metadata.namespace}`,
      `--path=${fleet.path(spec.path)}`,
      `--kustomization-file=${file}`,
    ];
    return runTool('flux', ['build', 'kustomization', metadata.name, '--dry-run', ...options]);
  }

  /** Each Kustomization must give the objects in its folder. Returns all that were built. */
  async function expectBuilt(fleet, kustomizations) {
    const outputs = await Promise.all(
      kustomizations.map((kustomization) => build(fleet, kustomization)),
    );
    // Flux writes YAML for Go's parser, which differs from ours on a hash such as 24701e9899.
    const asJson = [
      'patch',
      '--local',
      '--filename=-',
      '--type=merge',
      '--patch={}',
      '--output=jsonpath={@}{"\\n"}',
    ];
    const lines = await runTool('kubectl', asJson, { input: outputs.join('\n---\n') });
    const built = lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const { metadata, spec } of kustomizations) {
      expect(withoutMetadata(built.filter((object) => builtBy(object) === metadata.name))).toEqual(
        withoutMetadata(fleet.objects(spec.path.replace('./dist-manifests/', ''))),
      );
    }
    return built;
  }

  it('gives each layer of the example fleet the objects in its folder, and the Namespace to its layer', async () => {
    const fleet = await example();
    const kustomizations = kustomizationsOf(fleet);
    const { metadata, spec, ...type } = fleet.object('Kustomization', 'tenantry-platform', 'sync');
    const root = {
      ...type,
      metadata: { ...metadata, name: 'root' },
      spec: { ...spec, path: './dist-manifests/sync' },
    };

    expect(kustomizations).toHaveLength(15);
    const built = await expectBuilt(fleet, [root, ...kustomizations]);
    const copies = built.filter((object) => nameOf(object) === 'Namespace/tenant-acme');
    const guard = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
    expect(
      Object.fromEntries(copies.map((copy) => [builtBy(copy), copy.metadata.annotations])),
    ).toEqual({
      root: { ...guard, 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' },
      'acme.namespace': guard,
    });
  });

  it('builds the layers that only some tenants have', async () => {
    const fleet = variedFleet('flux', []);
    await fleet.render('tenants/stored.yaml', 'tenants/unbounded.yaml');
    const wanted = [
      'tenantry-host-west',
      'stored.host-namespace',
      'stored.keys',
      'unbounded.machines',
    ];
    const kustomizations = kustomizationsOf(fleet).filter(({ metadata }) =>
      wanted.includes(metadata.name),
    );

    expect(kustomizations).toHaveLength(wanted.length);
    await expectBuilt(fleet, kustomizations);
  });
});

it("the registration Job's commands make Argo CD's cluster Secret, with no more rights than that", async () => {
  const fleet = await renderedFleet({ acme: {} }, { gitops: { engine: 'argocd', shards: 2 } });
  await management.reset();
  await management.apply(fleet.path('dist-manifests/tenants/acme/addons/_registration.yaml'));
  const pod = fleet.object('Job', /argocd-registration/).spec.template.spec;
  const account = `system:serviceaccount:tenant-acme:${pod.serviceAccountName}`;
  const base64 = (text) => Buffer.from(text).toString('base64');

  /** Runs the pod's containers in turn, with its volumes as folders and its identity by impersonation. */
  async function register(user, route = {}) {
    const volumes = new TestFleet();
    const cluster = {
      server: 'https://acme-api.tenant-acme.svc:6443',
      'certificate-authority-data': base64('authority'),
      ...route,
    };
    const contexts = [{ name: 'acme', context: { cluster: 'acme', user: 'admin' } }];
    const users = [{ name: 'admin', user }];
    const value = stringify({
      clusters: [{ name: 'acme', cluster }],
      users,
      contexts,
      'current-context': 'acme',
    });
    const secret = {
      metadata: { name: 'acme-kubeconfig', namespace: 'tenant-acme' },
      stringData: { value },
    };
    volumes.write(
      'published.json',
      JSON.stringify({ apiVersion: 'v1', kind: 'Secret', ...secret }),
    );
    await management.kubectl([
      'apply',
      '--server-side',
      `--filename=${volumes.path('published.json')}`,
    ]);
    mkdirSync(volumes.path('scratch'));
    const access = JSON.parse(
      await management.kubectl(['config', 'view', '--raw', '--output=json']),
    );
    access.users[0].user.as = account;
    writeFileSync(volumes.path('access'), JSON.stringify(access));

    for (const { command, args } of [...pod.initContainers, ...pod.containers]) {
      const [program, ...rest] = [...command, ...args].map((word) =>
        word.replace(/=(?=\/scratch\/)/, `=${volumes.dir}`),
      );
      const words = rest.map((word) => (word === 'kubectl' ? toolPath(word) : word));
      await runTool(program === '/go-runner' ? 'kube-log-runner' : program, words, {
        env: { KUBECONFIG: volumes.path('access'), HOME: volumes.path('scratch') },
      });
    }
    const { metadata, data } = await management.get('secret', 'acme.cluster', '--namespace=argocd');
    return {
      metadata,
      ...Object.fromEntries(Object.entries(data).map(([name, value]) => [name, atob(value)])),
    };
  }

  const certified = (key) => ({
    'client-certificate-data': base64('certificate'),
    'client-key-data': base64(key),
  });
  const first = await register(certified('key'));
  const role = await management.get('role', 'acme.cluster', '--namespace=argocd');
  expect(first).toMatchObject({
    metadata: {
      labels: { 'argocd.argoproj.io/secret-type': 'cluster' },
      ownerReferences: [{ uid: role.metadata.uid }],
    },
    name: fleet.object('Application', 'acme.system').spec.destination.name,
    server: 'https://acme-api.tenant-acme.svc:6443',
    shard: expect.stringMatching(/^[01]$/),
  });
  expect(JSON.parse((await register(certified('renewed'))).config)).toEqual({
    bearerToken: '',
    proxyUrl: '',
    tlsClientConfig: {
      caData: base64('authority'),
      certData: base64('certificate'),
      keyData: base64('renewed'),
      serverName: '',
      insecure: false,
    },
  });
  const route = {
    'certificate-authority-data': undefined,
    'insecure-skip-tls-verify': true,
    'tls-server-name': 'api.example.com',
    'proxy-url': 'http://proxy.example.com:3128',
  };
  expect(JSON.parse((await register({ token: 'token' }, route)).config)).toMatchObject({
    proxyUrl: route['proxy-url'],
    tlsClientConfig: { caData: '', serverName: 'api.example.com', insecure: true },
  });
  expect(JSON.parse((await register({ token: 'token' })).config)).toMatchObject({
    bearerToken: 'token',
    tlsClientConfig: { keyData: '' },
  });
  for (const request of [
    ['create', 'secrets'],
    ['list', 'secrets'],
    ['patch', 'secrets/globex.cluster'],
    ['patch', 'roles/acme.cluster'],
  ])
    expect(await management.can(account, ...request, '--namespace=argocd'), request.join(' ')).toBe(
      false,
    );
  expect(await management.can(account, 'get', 'secrets/acme-ca', '--namespace=tenant-acme')).toBe(
    false,
  );
});

// With partitions, Argo CD's Applications rely on this.
it.each([
  ['v1', 'ConfigMap', { dta: {} }],
  ['cert-manager.io/v1', 'Issuer', { spec: { selfSigned: { dta: {} } } }],
])('server-side apply refuses an unknown field unasked: %s %s', async (apiVersion, kind, rest) => {
  const object = { apiVersion, kind, metadata: { name: 'typo', namespace: 'default' }, ...rest };
  await management.loadCrds([object]);

  const apply = ['apply', '--server-side', '--validate=false', '--filename=-'];
  const { stderr } = await management.tryKubectl(apply, JSON.stringify(object));

  expect(stderr).toContain('.dta: field not declared in schema');
});
