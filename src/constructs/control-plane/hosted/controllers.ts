import type { Construct } from 'constructs';
import { controlPlaneReplicas } from '../../../config/control-plane.js';
import type { TenantSpec } from '../../../config/schema/tenant.js';
import type { Resources } from '../../../config/schema/workload.js';
import { kube } from '../../../kubernetes/object.js';
import { Component } from '../../component.js';
import { container, type Flags } from '../../container.js';
import { kubernetesImage } from '../../images.js';
import { tenantMetadata } from '../../metadata.js';
import type { ResolvedTenant } from '../../resolved.js';
import { fittedNodePrefix, nodeMaskFlag } from '../node-share.js';
import { featureGateFlags } from '../user-flags.js';
import { SIGNING_KEY } from './keys.js';
import {
  certificateMount,
  componentKubeconfig,
  configFile,
  configMount,
  extraMounts,
  type Mount,
  volumeMounts,
} from './mounts.js';
import { nameOf, PORTS } from './names.js';
import { addDeployment, kubernetesSettings, probes, tcpPort } from './pods.js';
import { apiForControllers, controllerRestart } from './restore/switch-over.js';
import { sizeOf } from './sizes.js';
import { awaitApiServers } from './upgrade-order.js';

interface ControllerProps {
  readonly component: 'controller-manager' | 'scheduler';
  /** The component's own section of `controlPlane`. */
  readonly own: TenantSpec['controlPlane']['scheduler'];
  readonly port: number;
  readonly livePath: string;
  readonly readyPath: string;
  readonly resources: Resources;
  readonly flags?: Flags;
  readonly mounts?: readonly Mount[];
}

/** What the controller manager and the scheduler share: each calls the API and elects a leader. */
class Controller extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant, props: ControllerProps) {
    super(scope, 'control-plane', props.component);
    const { component, own, port } = props;
    const name = nameOf(tenant, component);
    const certificate = certificateMount(tenant, component);
    const mounts = [
      configMount(name),
      certificate,
      ...(props.mounts ?? []),
      ...extraMounts(own.extraMounts),
    ];
    const settings = kubernetesSettings(tenant, own);
    const kubeconfig = configFile('kubeconfig');

    const data = {
      kubeconfig: componentKubeconfig(tenant, apiForControllers(tenant), certificate),
    };
    this.include(kube('ConfigMap', tenantMetadata(tenant, name), { data }));

    const program = `kube-${component}`;
    const controller = {
      name: program,
      image: kubernetesImage(program, tenant.spec.version),
      command: [program],
      flags: {
        kubeconfig,
        'authentication-kubeconfig': kubeconfig,
        'authorization-kubeconfig': kubeconfig,
        // Without this it asks the API for its callers' CA as it starts, and exits if the API is
        // not up yet.
        'authentication-skip-lookup': true,
        'client-ca-file': certificate.ca,
        'secure-port': port,
        // Even one replica needs an election, since old and new pods overlap during a rollout.
        'leader-elect': true,
        ...featureGateFlags(tenant.spec.controlPlane),
        profiling: false,
        ...props.flags,
      },
      ports: [tcpPort('https', port)],
      ...probes('https', 'HTTPS', props.livePath, props.readyPath),
      resources: props.resources,
      volumeMounts: volumeMounts(mounts),
    };
    // Whoever names a tag decides when it changes, and an upgrade leaves those pods alone.
    const gate = own.image?.tag ? undefined : awaitApiServers(tenant);
    addDeployment(this, tenant, {
      component,
      replicas: own.replicas ?? Math.min(2, controlPlaneReplicas(tenant.spec)),
      settings,
      serviceAccountName: gate?.serviceAccountName,
      automountServiceAccountToken: false,
      initContainers: gate && [gate.container],
      containers: [container(tenant, controller, settings)],
      mounts: [...mounts, ...(gate?.mounts ?? [])],
      ...controllerRestart(tenant),
    });
  }
}

export class ControllerManager extends Controller {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    const ca = certificateMount(tenant, 'ca');
    const signing = certificateMount(tenant, SIGNING_KEY);
    const { podCIDRs, serviceCIDRs } = tenant.addresses;
    super(scope, tenant, {
      component: 'controller-manager',
      own: tenant.spec.controlPlane.controllerManager,
      port: PORTS.controllerManager,
      livePath: '/healthz',
      readyPath: '/healthz',
      resources: sizeOf(tenant).controllerManager,
      mounts: [ca, signing],
      flags: {
        'cluster-name': tenant.name,
        controllers: '*,bootstrapsigner,tokencleaner',
        'use-service-account-credentials': true,
        'service-account-private-key-file': signing.key,
        'root-ca-file': ca.trusted,
        'cluster-signing-cert-file': ca.cert,
        'cluster-signing-key-file': ca.key,
        'allocate-node-cidrs': true,
        'cluster-cidr': podCIDRs.join(','),
        'service-cluster-ip-range': serviceCIDRs.join(','),
        ...Object.fromEntries(podCIDRs.map(nodeMask)),
      },
    });
  }
}

export class Scheduler extends Controller {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, tenant, {
      component: 'scheduler',
      own: tenant.spec.controlPlane.scheduler,
      port: PORTS.scheduler,
      livePath: '/livez',
      readyPath: '/readyz',
      resources: sizeOf(tenant).scheduler,
    });
  }
}

/** The flag, with its value, that sizes each node's share of this pod CIDR. */
function nodeMask(cidr: string): [flag: string, prefix: number] {
  const family = cidr.includes(':') ? 6 : 4;
  const prefix = Number(cidr.split('/')[1]);
  return [nodeMaskFlag(family), fittedNodePrefix(family, prefix)];
}
