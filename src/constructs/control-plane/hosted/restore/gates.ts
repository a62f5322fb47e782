import type { Construct } from 'constructs';
import { formatLabels } from '../../../../common/labels.js';
import { toYaml } from '../../../../common/yaml.js';
import type { Backup, Restore } from '../../../../config/schema/etcd.js';
import { allow } from '../../../../kubernetes/rbac.js';
import { Component } from '../../../component.js';
import { allowAwaitingIn, kubectlImage } from '../../../kubectl.js';
import { incomingBackup } from '../../../procedures/move/sides.js';
import type { ResolvedTenant } from '../../../resolved.js';
import { lastingKeyLabels, leavesOf } from '../certificates.js';
import { ENCRYPTION, storeSecrets, storeStep } from '../etcd/backup-store.js';
import { LASTING_KEYS, secretNameOf } from '../keys.js';
import { emptyMount } from '../mounts.js';
import {
  COMPONENT_LABEL,
  controlPlaneLabels,
  type HostedComponent,
  MONITORING_CERTIFICATE,
} from '../names.js';
import { settingsOf } from '../pods.js';
import { shellSteps } from '../shell-steps.js';
import { addCheck, addIdentity, gateJob, podOf, type Task } from '../tasks.js';
import { activeRestore } from './state.js';

// A gate is a Job in the `keys` layer. The control plane's layer waits for that one, so no part of
// a restore reaches etcd or cert-manager until every gate has succeeded.

export const RESTORE_GATES: readonly HostedComponent[] = ['restore-check', 'key-restore'];

export function addRestoreGates(scope: Construct, tenant: ResolvedTenant): void {
  const { backup } = tenant.spec.controlPlane.etcd;
  const restore = activeRestore(tenant);
  if (!backup || !restore) return;
  // A move's new host has no etcd to protect.
  if (!incomingBackup(tenant)) new RestoreCheck(scope, tenant, backup, restore);
  if (restore.keys) new KeyRestore(scope, tenant, backup, restore);
}

// rclone authenticates every block as it reads it. It reads a missing path as nothing at all.
const READ = `bytes=$(rclone "$@" cat "vault:$BACKUP/snapshot.db" | wc -c)
[ "$bytes" -gt 0 ] || { echo "There is no backup $BACKUP." >&2; exit 1; }
`;

/**
 * Reads the whole backup, so that a wrong name or passphrase fails while the old etcd still runs.
 */
class RestoreCheck extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant, backup: Backup, restore: Restore) {
    super(scope, 'keys', 'restore-check');
    const variables = { BACKUP: restore.backup, RESTORE: restore.id };
    const steps = [
      storeStep(tenant, backup, { name: 'read-backup', script: READ, mounts: [], variables }),
    ];
    const task: Task = {
      component: 'restore-check',
      settings: settingsOf(tenant, backup),
      ...podOf(steps),
    };
    addCheck(this, tenant, task, storeSecrets(backup, steps));
  }
}

const KEYS = emptyMount('keys', '/keys', 'Memory');

const ENCRYPTION_FILE = `${ENCRYPTION.folder}/${ENCRYPTION.file}`;
const RESTORED = 'tenantry.dev/restored-by';
/** The pods that load certificates from the CAs. */
const CONSUMERS: HostedComponent[] = ['etcd', 'apiserver', 'controller-manager', 'scheduler'];

const FETCH = `rclone "$@" copy "vault:$BACKUP/keys" ${KEYS.path}
[ -d ${KEYS.path}/ca ] || { echo "There is no backup $BACKUP." >&2; exit 1; }
`;

// A move's last backup is taken by the same merge. Its snapshot is written last.
const AWAIT = `until [ -n "$(rclone "$@" lsf "vault:$BACKUP/snapshot.db" 2>/dev/null)" ]; do
  echo "Waiting for backup $BACKUP."
  sleep 2
done
`;

// cert-manager may have made new CAs already, as when the namespace was lost and synced again. So
// the script also deletes what those CAs signed, and the pods that loaded it. It marks the CA's
// Secret last: an interrupted run starts again, and a finished one is never repeated.
const APPLY = `restored=$(kubectl get secret "$CA" --ignore-not-found --output='go-template={{with .metadata.labels}}{{index . "${RESTORED}"}}{{end}}')
if [ "$restored" = "$RESTORE" ]; then exit 0; fi
cd ${KEYS.path}
if [ -f ${ENCRYPTION_FILE} ]; then printf %s "$ALL_KEYS"; else printf %s "$KEY_PAIRS"; fi > kustomization.yaml
for copy in \${COPIES:-}; do kubectl delete secret --ignore-not-found "$copy"; done
kubectl apply --server-side --force-conflicts --field-manager=tenantry-restore --kustomize=.
kubectl delete secrets --ignore-not-found --wait=false $LEAVES
kubectl delete pods --wait=false --selector="$CONSUMERS"
kubectl label secret "$CA" --overwrite --field-manager=tenantry-restore "${RESTORED}=$RESTORE"
`;

/** Puts the backed-up CAs and keys in place, before cert-manager can make new ones. */
class KeyRestore extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant, backup: Backup, restore: Restore) {
    super(scope, 'keys', 'key-restore');
    const isMove = incomingBackup(tenant) !== undefined;
    const pairs = keyPairs(tenant);
    const all = [...pairs, ...encryptionKey(tenant)];
    const restored = all.map(({ name }) => name);
    const leafNames = [...leavesOf(tenant).map(({ name }) => name), MONITORING_CERTIFICATE];
    const leaves = leafNames.map((name) => secretNameOf(tenant, name));
    // The management cluster has the publisher's copy of the CA, whose type cannot be changed.
    const copies = isMove ? [secretNameOf(tenant, 'ca')] : [];
    const serviceAccountName = addIdentity(this, tenant, 'key-restore', [
      allowAwaitingIn(tenant.namespace),
      allow(['get', 'create', 'patch'], '', 'secrets', restored),
      allow(['delete'], '', 'secrets', [...leaves, ...copies]),
      allow(['list', 'delete'], '', 'pods'),
    ]);
    const variables = {
      HOME: KEYS.path,
      RESTORE: restore.id,
      CA: secretNameOf(tenant, 'ca'),
      COPIES: copies.join(' '),
      ALL_KEYS: kustomization(tenant, all),
      // A backup from before encryption was turned on has only the key pairs.
      KEY_PAIRS: kustomization(tenant, pairs),
      LEAVES: leaves.join(' '),
      CONSUMERS: `${formatLabels(controlPlaneLabels(tenant))},${COMPONENT_LABEL} in (${CONSUMERS.join(',')})`,
    };
    const fetch = storeStep(tenant, backup, {
      name: 'fetch-keys',
      script: isMove ? AWAIT + FETCH : FETCH,
      mounts: [KEYS],
      variables: { BACKUP: restore.backup },
    });
    const image = kubectlImage(tenant);
    const apply = { name: 'apply-keys', image, script: APPLY, mounts: [KEYS], variables };
    const kubectlSettings = settingsOf(tenant, {
      image: tenant.spec.controlPlane.publisher.image,
      resources: backup.resources,
    });
    const steps = [fetch, ...shellSteps(tenant, apply, kubectlSettings)];
    const task: Task = {
      component: 'key-restore',
      settings: settingsOf(tenant, backup),
      serviceAccountName,
      ...podOf(steps),
    };
    this.include(gateJob(tenant, task), {
      hashedName: true,
      secrets: storeSecrets(backup, steps),
    });
  }
}

/** kubectl's built-in kustomize makes the Secrets from the fetched files. */
function kustomization({ namespace }: ResolvedTenant, secretGenerator: readonly object[]): string {
  return toYaml({ namespace, generatorOptions: { disableNameSuffixHash: true }, secretGenerator });
}

function keyPairs(tenant: ResolvedTenant) {
  return LASTING_KEYS.map((part) => ({
    name: secretNameOf(tenant, part),
    type: 'kubernetes.io/tls',
    files: ['ca.crt', 'tls.crt', 'tls.key'].map((file) => `${part}/${file}`),
    options: { labels: lastingKeyLabels(tenant) },
  }));
}

/** An encryption key that the secret store holds comes back from there, and not from the backup. */
function encryptionKey({ spec }: ResolvedTenant) {
  const secret = spec.controlPlane.encryption?.secret;
  return secret && !secret.storeKey
    ? [{ name: secret.name, files: [`${secret.key}=${ENCRYPTION_FILE}`] }]
    : [];
}
