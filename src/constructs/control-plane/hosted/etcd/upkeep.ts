import type { Construct } from 'constructs';
import { secondsOf } from '../../../../config/schema/common.js';
import { BACKUP_PERIOD, type Backup, DEFRAG_PERIOD } from '../../../../config/schema/etcd.js';
import { Component } from '../../../component.js';
import type { ResolvedTenant } from '../../../resolved.js';
import { LASTING_KEYS } from '../keys.js';
import { keyPairMount, type Mount, secretMount } from '../mounts.js';
import { settingsOf } from '../pods.js';
import { activeRestore } from '../restore/state.js';
import { HOUR, spreadSchedule } from '../schedule.js';
import { cronJob, podOf, type Step, type Task, TRANSFER_DEADLINE } from '../tasks.js';
import {
  ENCRYPTION,
  type ScriptStep,
  SNAPSHOT,
  storeSecrets,
  storeStep,
  WORK,
} from './backup-store.js';
import { awaitEtcd, etcdctl } from './etcdctl.js';

const KEYS = '/keys';

/** Saves the backup `$name`. The snapshot goes last, so a folder that has one is complete. */
export const SAVE = `rclone "$@" copy --copy-links --exclude '..*/**' ${KEYS} "vault:$name/keys"
rclone "$@" copyto ${SNAPSHOT} "vault:$name/snapshot.db"
echo "Saved backup $name."
`;

// This then deletes each folder that is older than the complete backups that it keeps, unless that
// is being restored.
const UPLOAD = `name=$(date -u +%Y%m%dT%H%M%SZ)
${SAVE}oldest=$(rclone "$@" lsf --recursive --files-only --include '/[0-9]*Z/snapshot.db' vault: | sort -r | sed -n "\${KEEP}s|/.*||p")
for folder in $(rclone "$@" lsf --dirs-only --dir-slash=false vault: | grep -xE '[0-9]{8}T[0-9]{6}Z'); do
  if [ "$folder" '<' "$oldest" ] && [ "$folder" != "\${RESTORING:-}" ]; then rclone "$@" delete "vault:$folder"; fi
done
`;

/** A CronJob that saves a snapshot of etcd, with the keys that its data depends on. */
export class EtcdBackup extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant, backup: Backup) {
    super(scope, 'control-plane', 'etcd-backup');
    const settings = settingsOf(tenant, backup);
    const variables = { KEEP: String(backup.keep), RESTORING: activeRestore(tenant)?.backup };
    const steps = backupSteps(tenant, backup, { script: UPLOAD, variables });
    const period = secondsOf(backup.every ?? BACKUP_PERIOD);
    const schedule = backup.schedule ?? spreadSchedule(tenant, 'backup', period);
    const task: Task = { component: 'etcd-backup', settings, ...podOf(steps) };
    const secrets = storeSecrets(backup, steps);
    this.include(cronJob(tenant, task, schedule, TRANSFER_DEADLINE), { secrets });
  }
}

/** Takes a snapshot, and runs a script that has it and the keys. */
export function backupSteps(
  tenant: ResolvedTenant,
  backup: Backup,
  upload: Pick<ScriptStep, 'script' | 'variables'>,
): Step[] {
  const { resources } = backup;
  const { image } = tenant.spec.controlPlane.etcd;
  const snapshot = { name: 'snapshot', args: ['snapshot', 'save', SNAPSHOT], mounts: [WORK] };
  return [
    awaitEtcd(tenant, { resources }),
    etcdctl(tenant, snapshot, settingsOf(tenant, { image, resources })),
    storeStep(tenant, backup, { ...upload, name: 'upload', mounts: [WORK, ...keyMounts(tenant)] }),
  ];
}

/** A CronJob that frees the space in etcd's database which deleted data still takes. */
export class EtcdDefrag extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, 'control-plane', 'etcd-defrag');
    const { defrag, image } = tenant.spec.controlPlane.etcd;
    const settings = settingsOf(tenant, { ...defrag, image: { ...image, ...defrag.image } });
    const args = ['defrag', '--cluster', '--command-timeout=10m'];
    const steps = [
      awaitEtcd(tenant, defrag),
      etcdctl(tenant, { name: 'defrag', args }, settings),
      // Disarming is safe, since etcd raises its alarm again if it is still over its quota.
      etcdctl(tenant, { name: 'disarm', args: ['alarm', 'disarm'] }, settings),
    ];
    const period = secondsOf(defrag.every ?? DEFRAG_PERIOD);
    const schedule = defrag.schedule ?? spreadSchedule(tenant, 'defrag', period);
    const task: Task = { component: 'etcd-defrag', settings, ...podOf(steps) };
    this.include(cronJob(tenant, task, schedule, HOUR));
  }
}

/** Mounts each key that a backup holds under `KEYS`, in a folder of its own. */
function keyMounts(tenant: ResolvedTenant): Mount[] {
  const { encryption } = tenant.spec.controlPlane;
  const mounts: Mount[] = LASTING_KEYS.map((name) => keyPairMount(tenant, name));
  if (encryption) mounts.push(secretMount(ENCRYPTION.folder, encryption.secret, ENCRYPTION.file));
  return mounts.map((mount) => ({ ...mount, path: `${KEYS}/${mount.volume.name}` }));
}
