import type { Construct } from 'constructs';
import { allow } from '../../../../kubernetes/rbac.js';
import { Component } from '../../../component.js';
import {
  allowAwaitingIn,
  kubectlImage,
  kubectlStep,
  readSecret,
  SCRATCH,
  SCRATCH_VOLUME,
} from '../../../kubectl.js';
import { CLUSTER_NAME_LABEL } from '../../../metadata.js';
import type { ResolvedTenant } from '../../../resolved.js';
import { controlPlaneOf } from '../../contract.js';
import { settingsOf } from '../pods.js';
import { awaitKubeconfig } from '../publisher/marks.js';
import { shellSteps } from '../shell-steps.js';
import { addIdentity, job, podOf } from '../tasks.js';

const KUBECONFIG = `${SCRATCH}/tenant.conf`;
const MACHINES = 'machines.cluster.x-k8s.io';

/** A Go template that prints a line for each item of a list. */
const lines = (line: string) => `--output=go-template={{range .items}}${line}{{"\\n"}}{{end}}`;
const annotation = (key: string) =>
  `{{with .metadata.annotations}}{{range $key, $value := .}}{{if eq $key "cluster.x-k8s.io/${key}"}}`;

const JOINED_MACHINES = lines(
  `{{if and .status .status.nodeRef}}{{.metadata.name}} ${annotation('skip-remediation')}skipped{{end}}{{end}}{{end}}{{end}}`,
);
const NODES = lines(`{{.metadata.name}} ${annotation('machine')}{{$value}}{{end}}{{end}}{{end}}`);

// Cluster API names its Machine on a Node before it names the Node on the Machine. So with the
// lists read in this order, a machine that is joining just now is taken for neither case.
const REPAIR = `machines() { kubectl get ${MACHINES} --selector="$CLUSTER" "$@"; }
joined=$(machines '${JOINED_MACHINES}')
nodes=$(kubectl --kubeconfig=${KUBECONFIG} get nodes '${NODES}')
all=$(machines --output=name)
echo "$joined" | while read -r machine skipped; do
  if [ -z "$machine" ] || [ -n "$skipped" ] || echo "$nodes" | $busybox grep -q " $machine$"; then continue; fi
  kubectl delete ${MACHINES} "$machine" --ignore-not-found --wait=false
done
echo "$nodes" | while read -r node machine; do
  if [ -z "$machine" ] || echo "$all" | $busybox grep -q "/$machine$"; then continue; fi
  kubectl --kubeconfig=${KUBECONFIG} delete node "$node" --ignore-not-found
done
`;

/**
 * Restored data has the Nodes of its own time. A kubelet whose Node is missing never registers again
 * (kubernetes/kubernetes#115761), and a health check gives up when most of a group is like that. So
 * this Job deletes those Machines, which Cluster API replaces, and the Nodes whose Machines are gone.
 */
export class NodeRepair extends Component {
  constructor(scope: Construct, tenant: ResolvedTenant) {
    super(scope, 'cluster', 'node-repair');
    const { namespace, spec } = tenant;
    const secret = { ...controlPlaneOf(tenant).kubeconfig, namespace };
    const settings = settingsOf(tenant, { ...spec.controlPlane.publisher, extraArgs: undefined });
    const serviceAccountName = addIdentity(this, tenant, 'node-repair', [
      allowAwaitingIn(namespace),
      allow(['get', 'list', 'watch'], '', 'secrets', [secret.name]),
      allow(['get', 'list', 'delete'], 'cluster.x-k8s.io', 'machines'),
    ]);
    const scratch = { path: SCRATCH, volume: SCRATCH_VOLUME, writable: true };
    const reading = [...awaitKubeconfig(tenant), readSecret('read-kubeconfig', secret, KUBECONFIG)];
    const repair = {
      name: 'repair',
      image: kubectlImage(tenant),
      script: REPAIR,
      mounts: [scratch],
      variables: { HOME: SCRATCH, CLUSTER: `${CLUSTER_NAME_LABEL}=${tenant.name}` },
    };
    const steps = [
      ...reading.map((step) => ({ container: kubectlStep(tenant, step, settings), mounts: [] })),
      ...shellSteps(tenant, repair, settings),
    ];
    const task = { component: 'node-repair' as const, settings, serviceAccountName };
    this.include(job(tenant, { ...task, ...podOf(steps) }), { hashedName: true });
  }
}
