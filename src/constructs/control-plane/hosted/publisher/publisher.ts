import type { Construct } from 'constructs';
import { controlPlaneReplicas } from '../../../../config/control-plane.js';
import type { Host } from '../../../../config/schema/hosts.js';
import { type KubeObject, kube } from '../../../../kubernetes/object.js';
import { allow, grant, type PolicyRule, serviceAccount } from '../../../../kubernetes/rbac.js';
import { Component } from '../../../component.js';
import { hostOf } from '../../../hosts/lookup.js';
import {
  allowAwaitingIn,
  type KubectlStep,
  kubectlStep,
  readSecret,
  SCRATCH,
  SCRATCH_VOLUME,
} from '../../../kubectl.js';
import { tenantMetadata } from '../../../metadata.js';
import type { ResolvedTenant } from '../../../resolved.js';
import { controlPlaneOf } from '../../contract.js';
import {
  configMount,
  type Mount,
  secretMount,
  secretUses,
  volumeMounts,
  volumes,
} from '../mounts.js';
import { CONTROL_PLANE_API, nameOf } from '../names.js';
import { settingsOf } from '../pods.js';
import { generationMark } from '../restore/state.js';
import { MINUTE, renewalSchedule } from '../schedule.js';
import { addIdentity, cronJob, job, type Task } from '../tasks.js';
import { accessName } from './access.js';
import { DEPLOYMENTS, REFRESH_MINUTES, refreshSteps, releaseSteps, secretsRead } from './steps.js';
import { authorityToCopy, publisherTemplates } from './templates.js';

const REPLICAS_ANNOTATION = 'tenantry.dev/api-servers';

/**
 * Does what Cluster API expects of a control plane's controller: it publishes the kubeconfig,
 * cluster-info and the status. It runs on the management cluster and only reads the host.
 *
 * A Job runs once for each version, restore, stage and number of API servers. A CronJob then follows
 * renewed certificates, and repairs whatever was deleted.
 */
export class Publisher extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, 'cluster', 'publisher');
    const name = nameOf(tenant, 'publisher');
    const host = hostOf(tenant);
    const access = hostAccess(host);
    const mounts = [configMount(name), ...access.mounts];
    const settings = settingsOf(tenant, tenant.spec.controlPlane.publisher);

    this.include(
      kube('ConfigMap', tenantMetadata(tenant, name), { data: publisherTemplates(tenant) }),
    );
    // It is rendered without its data, so that it goes when OIDC does.
    const accessMap = accessName(tenant);
    if (accessMap) this.include(kube('ConfigMap', tenantMetadata(tenant, accessMap)));
    const serviceAccountName = addIdentity(this, tenant, 'publisher', permissions(tenant, host));
    if (host) this.addAll(grantOfHostKubeconfig(tenant, host, serviceAccountName));

    const taskOf = (steps: readonly KubectlStep[]): Task => ({
      component: 'publisher',
      settings,
      serviceAccountName,
      volumes: [SCRATCH_VOLUME, ...volumes(mounts)],
      steps: [...access.steps, ...steps].map((step) =>
        kubectlStep(tenant, { ...step, volumeMounts: volumeMounts(mounts) }, settings),
      ),
    });
    const onHost = { namespace: tenant.namespace, kubeconfig: access.kubeconfig };

    // The Job is named after its content, so a change to either annotation runs it again. A restore
    // may bring back other CAs, and scaling changes the counts in the status.
    const annotations = {
      ...generationMark(tenant),
      [REPLICAS_ANNOTATION]: String(controlPlaneReplicas(tenant.spec)),
    };
    const release = { ...taskOf(releaseSteps(tenant, onHost)), annotations };
    this.include(job(tenant, release), { hashedName: true, secrets: secretUses(mounts) });

    const refresh = taskOf(refreshSteps(tenant, onHost));
    const schedule = renewalSchedule(tenant, 'publisher');
    this.include(cronJob(tenant, refresh, schedule, REFRESH_MINUTES * MINUTE));
  }
}

/** How the publisher's pod gets the kubeconfig of the host. */
interface HostAccess {
  /** The file's path. There is none if the management cluster is the host. */
  readonly kubeconfig?: string;
  readonly mounts: readonly Mount[];
  /** These run before any other step. */
  readonly steps: readonly KubectlStep[];
}

function hostAccess(host: Host | undefined): HostAccess {
  if (!host) return { mounts: [], steps: [] };
  const { name, key, namespace } = host.kubeconfig;
  if (!namespace) {
    const mount = secretMount('host', host.kubeconfig);
    return { kubeconfig: mount.file, mounts: [mount], steps: [] };
  }
  // A pod cannot mount a Secret of another namespace, so it reads that through the API.
  const into = `${SCRATCH}/host.conf`;
  return {
    kubeconfig: into,
    mounts: [],
    steps: [readSecret('read-host', { namespace, name, key }, into)],
  };
}

/** Lets the publisher read the host's kubeconfig, if that is in another namespace. */
function grantOfHostKubeconfig(tenant: ResolvedTenant, host: Host, account: string): KubeObject[] {
  const { namespace, name: secret } = host.kubeconfig;
  if (!namespace) return [];
  const metadata = { ...tenantMetadata(tenant, `tenantry-${account}`), namespace };
  const rules = [allow(['get'], '', 'secrets', [secret])];
  return grant(metadata, rules, serviceAccount(tenantMetadata(tenant, account)));
}

/** What the publisher may do in the tenant's namespace on the management cluster. */
function permissions(tenant: ResolvedTenant, host: Host | undefined): PolicyRule[] {
  const { group, plural } = CONTROL_PLANE_API;
  const kubeconfig = controlPlaneOf(tenant).kubeconfig.name;
  const published = authorityToCopy(tenant) ? [kubeconfig, nameOf(tenant, 'ca')] : [kubeconfig];
  const accessMap = accessName(tenant);
  const writes = [
    ...(accessMap ? [allow(['get', 'patch'], '', 'configmaps', [accessMap])] : []),
    allow(['get', 'create', 'patch'], '', 'secrets', published),
    allow(['get'], group, plural, [tenant.name]),
    allow(['get', 'patch'], group, `${plural}/status`, [tenant.name]),
  ];
  // It reads a host with the host's kubeconfig, and so needs no right to read here.
  if (host) return writes;
  const deployments = DEPLOYMENTS.map((part) => nameOf(tenant, part));
  return [
    ...writes,
    allowAwaitingIn(tenant.namespace),
    allow(['get'], '', 'secrets', secretsRead(tenant)),
    allow(['get', 'list', 'watch'], 'apps', 'deployments', deployments),
  ];
}
