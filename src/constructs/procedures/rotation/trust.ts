import type { Construct } from 'constructs';
import { toYaml } from '../../../common/yaml.js';
import { kube } from '../../../kubernetes/object.js';
import { allow } from '../../../kubernetes/rbac.js';
import { Component } from '../../component.js';
import {
  bundleKeyOf,
  LASTING_KEYS,
  secretNameOf,
  trustSecretOf,
} from '../../control-plane/hosted/keys.js';
import { settingsOf } from '../../control-plane/hosted/pods.js';
import { addIdentity, job } from '../../control-plane/hosted/tasks.js';
import {
  allowAwaitingIn,
  awaitCreation,
  type KubectlStep,
  kubectlStep,
  SCRATCH,
  SCRATCH_VOLUME,
} from '../../kubectl.js';
import { tenantMetadata } from '../../metadata.js';
import type { ResolvedTenant } from '../../resolved.js';
import { keyGenerationsOf } from './generations.js';

export function addTrustBundles(scope: Construct, tenant: ResolvedTenant): void {
  const name = trustSecretOf(tenant);
  if (name) new TrustBundles(scope, tenant, name);
}

/**
 * cert-manager cannot put two CAs into one file. So this Job writes a Secret that has, for each
 * lasting key, the certificates of both generations. Pods start once it is there.
 */
class TrustBundles extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant, bundles: string) {
    super(scope, 'control-plane', 'trust');
    const { namespace, spec, record } = tenant;
    const { trusted } = keyGenerationsOf(record);
    const sources = LASTING_KEYS.flatMap((part) =>
      trusted.map((generation) => secretNameOf(tenant, part, generation)),
    );
    const serviceAccountName = addIdentity(this, tenant, 'trust', [
      allowAwaitingIn(namespace),
      allow(['get', 'list', 'watch'], '', 'secrets', sources),
      allow(['get', 'create', 'patch'], '', 'secrets', [bundles]),
    ]);

    const file = `${SCRATCH}/bundles.yaml`;
    const steps: KubectlStep[] = [
      ...sources.map((source, index) =>
        awaitCreation(`key-${index}`, `secret/${source}`, { namespace, timeout: '30m' }),
      ),
      {
        name: 'write-bundles',
        args: ['get', 'secrets', ...sources],
        flags: { namespace, output: `go-template=${template(tenant, bundles)}` },
        into: file,
      },
      {
        name: 'publish-bundles',
        args: ['apply'],
        flags: { 'server-side': true, 'field-manager': 'tenantry-trust', filename: file },
      },
    ];
    const settings = settingsOf(tenant, { ...spec.controlPlane.publisher, extraArgs: undefined });
    const task = {
      component: 'trust' as const,
      settings,
      serviceAccountName,
      steps: steps.map((step) => kubectlStep(tenant, step, settings)),
      volumes: [SCRATCH_VOLUME],
    };
    this.include(job(tenant, task), { hashedName: true });
  }
}

/** A Go template that kubectl fills from the list of Secrets, two for each lasting key. */
function template(tenant: ResolvedTenant, name: string): string {
  const certificate = (item: number) => `(index .items ${item} "data" "tls.crt" | base64decode)`;
  const entries = LASTING_KEYS.map((part, index) => {
    const both = `print ${certificate(2 * index)} ${certificate(2 * index + 1)}`;
    return `  ${bundleKeyOf(part)}: {{${both} | printf "%q"}}\n`;
  });
  return `${toYaml(kube('Secret', tenantMetadata(tenant, name)))}stringData:\n${entries.join('')}`;
}
