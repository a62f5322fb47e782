import type { Construct } from 'constructs';
import { formatLabels } from '../../../common/labels.js';
import type { Backup } from '../../../config/schema/etcd.js';
import { allow } from '../../../kubernetes/rbac.js';
import { Component } from '../../component.js';
import { storeSecrets, storeStep } from '../../control-plane/hosted/etcd/backup-store.js';
import { backupSteps, SAVE } from '../../control-plane/hosted/etcd/upkeep.js';
import { type HostedComponent, nameOf, podLabels } from '../../control-plane/hosted/names.js';
import { settingsOf } from '../../control-plane/hosted/pods.js';
import { addIdentity, job, podOf, type Task } from '../../control-plane/hosted/tasks.js';
import { allowAwaitingIn, kubectlStep, SCRATCH, SCRATCH_VOLUME } from '../../kubectl.js';
import type { ResolvedTenant } from '../../resolved.js';
import { moveJobOf, sideOf } from './sides.js';

export function addMoveJobs(scope: Construct, tenant: ResolvedTenant): void {
  const { backup } = tenant.spec.controlPlane.etcd;
  const component = moveJobOf(tenant);
  if (!backup || !component) return;
  if (component === 'move-check') new MoveCheck(scope, tenant, backup);
  else new LastBackup(scope, tenant, backup);
}

const WRITE_MARKER = `echo "$MOVE" | rclone "$@" rcat "vault:$MOVE/marker"
`;

const READ_MARKER = `until [ "$(rclone "$@" cat "vault:$MOVE/marker")" = "$MOVE" ]; do
  echo "Waiting for $MOVE/marker, which the old host writes. Do both have one bucket and passphrase?"
  sleep 5
done
`;

/**
 * Rehearses the move while the API is still up: the old host writes an encrypted file, and the new
 * one reads it. The new one also makes sure that it is not the old one under another name.
 */
class MoveCheck extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant, backup: Backup) {
    super(scope, 'control-plane', 'move-check');
    const isOrigin = sideOf(tenant.record)?.role === 'origin';
    const variables = { MOVE: tenant.record.procedure?.backup };
    const script = isOrigin ? WRITE_MARKER : READ_MARKER;
    const guard = isOrigin ? undefined : awaitNoApi(this, tenant, 'move-check');
    const steps = [
      ...(guard?.steps ?? []),
      storeStep(tenant, backup, { name: 'marker', script, mounts: [], variables }),
    ];
    const task: Task = {
      component: 'move-check',
      settings: settingsOf(tenant, backup),
      serviceAccountName: guard?.serviceAccountName,
      ...podOf(steps),
    };
    this.include(job(tenant, task), { hashedName: true, secrets: storeSecrets(backup, steps) });
  }
}

/** Steps that end once this cluster has no API server of the tenant, and the account for them. */
function awaitNoApi(file: Component, tenant: ResolvedTenant, component: HostedComponent) {
  const { namespace, spec } = tenant;
  const deployment = nameOf(tenant, 'apiserver');
  const serviceAccountName = addIdentity(file, tenant, component, [
    allowAwaitingIn(namespace),
    allow(['get', 'list', 'watch'], 'apps', 'deployments', [deployment]),
    allow(['get', 'list', 'watch'], '', 'pods'),
  ]);
  const flags = { namespace, for: 'delete', timeout: '1h' };
  const selector = formatLabels(podLabels(tenant, 'apiserver'));
  const settings = settingsOf(tenant, { image: spec.controlPlane.publisher.image });
  const steps = [
    { name: 'await-deployment', args: ['wait', `deployment/${deployment}`], flags },
    { name: 'await-api-servers', args: ['wait', 'pods'], flags: { ...flags, selector } },
  ].map((step) => ({
    container: kubectlStep(tenant, step, settings),
    mounts: [{ path: SCRATCH, volume: SCRATCH_VOLUME }],
  }));
  return { serviceAccountName, steps };
}

// Leases go on expiring in an etcd without clients, so two snapshots of it may differ. Every new
// member must get the same one, and so a second run writes nothing.
const SAVE_ONCE = `name=$BACKUP
saved=$(rclone "$@" lsf --recursive --files-only --include "/$name/snapshot.db" vault:)
if [ -n "$saved" ]; then exit 0; fi
${SAVE}`;

/** Backs etcd up once the last API server has gone, so that it has every acknowledged write. */
class LastBackup extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant, backup: Backup) {
    super(scope, 'control-plane', 'last-backup');
    const { serviceAccountName, steps: waits } = awaitNoApi(this, tenant, 'last-backup');
    const variables = { BACKUP: tenant.record.procedure?.backup };
    const steps = [...waits, ...backupSteps(tenant, backup, { script: SAVE_ONCE, variables })];
    const settings = settingsOf(tenant, backup);
    const task: Task = { component: 'last-backup', settings, serviceAccountName, ...podOf(steps) };
    this.include(job(tenant, task), { hashedName: true, secrets: storeSecrets(backup, steps) });
  }
}
