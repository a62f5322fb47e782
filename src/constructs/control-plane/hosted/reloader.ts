import type { Construct } from 'constructs';
import { allow } from '../../../kubernetes/rbac.js';
import { Component } from '../../component.js';
import {
  allowAwaitingIn,
  awaitCreation,
  kubectlStep,
  SCRATCH,
  SCRATCH_VOLUME,
} from '../../kubectl.js';
import type { ResolvedTenant } from '../../resolved.js';
import { secretNameOf } from './keys.js';
import { nameOf } from './names.js';
import { settingsOf } from './pods.js';
import { DAY, MINUTE, renewalSchedule } from './schedule.js';
import { addIdentity, cronJob, type Task } from './tasks.js';

const PATCH_FILE = `${SCRATCH}/patch.json`;
const ANNOTATED = {
  spec: { template: { metadata: { annotations: { 'tenantry.dev/konnectivity-until': '{{.}}' } } } },
};

/**
 * A Go template that kubectl fills from the Certificate. The pods started with its first revision,
 * so the patch is empty until there is a later one.
 */
const PATCH = `{{with and (ne (print .status.revision) "1") .status.notAfter}}${JSON.stringify(ANNOTATED)}{{else}}{}{{end}}`;

/**
 * Every component but the konnectivity server reloads a renewed certificate. So this CronJob copies
 * that certificate's expiry into the pod template, which restarts the API servers once for each
 * renewal and otherwise changes nothing.
 */
export class Reloader extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, 'control-plane', 'reloader');
    const { namespace } = tenant;
    const certificate = secretNameOf(tenant, 'konnectivity');
    const deployment = nameOf(tenant, 'apiserver');
    const settings = settingsOf(tenant, tenant.spec.controlPlane.reloader);
    const serviceAccountName = addIdentity(this, tenant, 'reloader', [
      allowAwaitingIn(namespace),
      allow(['get'], 'cert-manager.io', 'certificates', [certificate]),
      allow(['get', 'patch'], 'apps', 'deployments', [deployment]),
    ]);
    const steps = [
      awaitCreation('certificate', `certificates.cert-manager.io/${certificate}`, {
        namespace,
        timeout: '10m',
      }),
      {
        name: 'read-certificate',
        args: ['get', `certificates.cert-manager.io/${certificate}`],
        flags: { namespace, output: `go-template=${PATCH}` },
        into: PATCH_FILE,
      },
      {
        name: 'restart',
        args: ['patch', `deployment/${deployment}`],
        flags: { namespace, 'patch-file': PATCH_FILE, 'field-manager': 'tenantry-reloader' },
      },
    ].map((step) => kubectlStep(tenant, step, settings));
    const task: Task = {
      component: 'reloader',
      settings,
      serviceAccountName,
      steps,
      volumes: [SCRATCH_VOLUME],
    };
    this.include(cronJob(tenant, task, renewalSchedule(tenant, 'reloader', DAY), 10 * MINUTE));
  }
}
