import { Construct } from 'constructs';
import { rendersPods } from '../../config/control-plane.js';
import { kube } from '../../kubernetes/object.js';
import { allow, grant, RBAC_GROUP, serviceAccount } from '../../kubernetes/rbac.js';
import { Component } from '../component.js';
import { controlPlaneOf } from '../control-plane/contract.js';
import { COMPONENT_LABEL } from '../control-plane/hosted/names.js';
import { settingsOf } from '../control-plane/hosted/pods.js';
import { awaitKubeconfig } from '../control-plane/hosted/publisher/marks.js';
import { renewalSchedule } from '../control-plane/hosted/schedule.js';
import {
  allowAwaitingIn,
  inTurn,
  type KubectlStep,
  kubectlStep,
  readSecret,
  SCRATCH,
  SCRATCH_VOLUME,
} from '../kubectl.js';
import { TENANT_LABEL, tenantMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { type PodProps, type PodTemplate, podTemplate } from '../workload.js';
import { ARGO_SECRET_TYPE } from './argo.js';
import { argoClusterName, bucketOf, gitopsNamespace, syncMetadata } from './names.js';

const COMPONENT = 'argocd-registration';
const MANIFEST = `${SCRATCH}/secret.yaml`;
const KUBECONFIG = `${SCRATCH}/tenant.conf`;

/**
 * Argo CD cannot read a kubeconfig, so a Job rewrites the tenant's as a cluster Secret in Argo CD's
 * namespace, and a CronJob follows the renewals of its certificate. They may write that one Secret
 * and read nothing else there.
 */
export class ArgoRegistration extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    const file = new Component(this, 'addons', '_registration');
    const metadata = tenantMetadata(tenant, `${tenant.name}-${COMPONENT}`);
    const argoMetadata = syncMetadata(tenant, clusterSecretName(tenant));
    const readKubeconfig = [
      allowAwaitingIn(tenant.namespace),
      allow(['get', 'list', 'watch'], '', 'secrets', [controlPlaneOf(tenant).kubeconfig.name]),
    ];
    const writeClusterSecret = [
      allow(['get', 'create', 'patch'], '', 'secrets', [argoMetadata.name]),
      // The Job reads its own Role in order to make that the Secret's owner.
      allow(['get'], RBAC_GROUP, 'roles', [argoMetadata.name]),
    ];

    file.include(kube('ServiceAccount', metadata));
    file.addAll(grant(metadata, readKubeconfig, serviceAccount(metadata)));
    file.addAll(grant(argoMetadata, writeClusterSecret, serviceAccount(metadata)));

    const firstPod = registrationPod(tenant, metadata.name, awaitKubeconfig(tenant));
    const job = kube('Job', metadata, { spec: { backoffLimit: 100, template: firstPod } });
    file.include(job, { hashedName: true });
    const template = registrationPod(tenant, metadata.name, awaitKubeconfig(tenant, {}));
    file.include(
      kube('CronJob', metadata, {
        spec: {
          schedule: scheduleOf(tenant),
          concurrencyPolicy: 'Replace',
          successfulJobsHistoryLimit: 1,
          jobTemplate: { spec: { backoffLimit: 3, template } },
        },
      }),
    );
  }
}

function clusterSecretName({ name }: ResolvedTenant): string {
  return `${name}.cluster`;
}

/**
 * The CronJob runs as often as the publisher, or Argo CD's copy of a short-lived certificate would
 * expire. Without a publisher it runs hourly.
 */
function scheduleOf(tenant: ResolvedTenant): string {
  return rendersPods(tenant.spec)
    ? renewalSchedule(tenant, COMPONENT)
    : `${bucketOf(tenant.name, 60)} * * * *`;
}

function registrationPod(
  tenant: ResolvedTenant,
  serviceAccountName: string,
  waits: readonly KubectlStep[],
): PodTemplate {
  // The pod runs like the publisher's, but the user's extra flags are meant for other commands.
  const settings = settingsOf(tenant, {
    ...tenant.spec.controlPlane.publisher,
    extraArgs: undefined,
  });
  const steps = registrationSteps(tenant, waits);
  const pod: PodProps = {
    labels: { [COMPONENT_LABEL]: COMPONENT, [TENANT_LABEL]: tenant.name },
    serviceAccountName,
    restartPolicy: 'Never',
    ...inTurn(steps.map((step) => kubectlStep(tenant, step, settings))),
    volumes: [SCRATCH_VOLUME],
  };
  return podTemplate(tenant, pod, settings);
}

/**
 * The `owner` and `credentials` steps each print a half of the Secret, which `register` applies.
 */
function registrationSteps(tenant: ResolvedTenant, waits: readonly KubectlStep[]): KubectlStep[] {
  const secret = { ...controlPlaneOf(tenant).kubeconfig, namespace: tenant.namespace };
  const namespace = `--namespace=${gitopsNamespace(tenant.platform)}`;
  return [
    // The Secret is read rather than mounted, because a kubelet looks for a missing one only every
    // two minutes.
    ...waits,
    readSecret('read-kubeconfig', secret, KUBECONFIG),
    {
      name: 'owner',
      args: ['get', 'role', clusterSecretName(tenant), namespace, goTemplate(secretHead(tenant))],
      into: MANIFEST,
    },
    {
      name: 'credentials',
      args: [
        'config',
        'view',
        `--kubeconfig=${KUBECONFIG}`,
        '--minify',
        '--raw',
        goTemplate(secretData(tenant)),
      ],
      into: MANIFEST,
    },
    {
      name: 'register',
      args: [
        'apply',
        '--server-side',
        '--force-conflicts',
        '--field-manager=tenantry',
        namespace,
        `--filename=${MANIFEST}`,
      ],
    },
  ];
}

function goTemplate(text: string): string {
  return `--output=go-template=${text}`;
}

/** The Role owns the Secret, so that no administrator's key is left behind when the tenant goes. */
function secretHead(tenant: ResolvedTenant): string {
  return `apiVersion: v1
kind: Secret
metadata:
  name: "{{.metadata.name}}"
  labels:
    ${ARGO_SECRET_TYPE}: cluster
    ${TENANT_LABEL}: "${tenant.name}"
  ownerReferences:
    - {apiVersion: ${RBAC_GROUP}/v1, kind: Role, name: "{{.metadata.name}}", uid: "{{.metadata.uid}}"}
`;
}

/**
 * A Go template that turns a kubeconfig into the Secret's data. Every member is optional, because
 * an external cluster's kubeconfig may have a token in place of a certificate, no CA of its own, or
 * a proxy.
 */
function secretData({ name, platform }: ResolvedTenant): string {
  const { shards } = platform.gitops;
  const cluster = (field: string) => `index .clusters 0 "cluster" "${field}"`;
  const user = (field: string) => `index .users 0 "user" "${field}"`;
  const member = (key: string, value: string) => `"${key}":"{{or (${value}) ""}}"`;
  const tls = [
    member('caData', cluster('certificate-authority-data')),
    member('certData', user('client-certificate-data')),
    member('keyData', user('client-key-data')),
    member('serverName', cluster('tls-server-name')),
    `"insecure":{{or (${cluster('insecure-skip-tls-verify')}) false}}`,
  ];
  const access = [member('bearerToken', user('token')), member('proxyUrl', cluster('proxy-url'))];
  const shard = shards ? `  shard: "${bucketOf(name, shards)}"\n` : '';
  return `stringData:
  name: ${argoClusterName(name)}
  server: "{{${cluster('server')}}}"
  config: '{${access.join(',')},"tlsClientConfig":{${tls.join(',')}}}'
${shard}`;
}
