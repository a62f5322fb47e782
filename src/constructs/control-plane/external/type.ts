import { repeats } from '../../../common/collections.js';
import { existingClusterOf } from '../../../config/control-plane.js';
import type { Tenant } from '../../../config/model.js';
import type { Survey } from '../../../kubernetes/survey.js';
import { argoClusterName } from '../../delivery/names.js';
import type { Review } from '../../review.js';
import { honouring, KUBE_PROXY_SWITCH } from '../supported-settings.js';
import type { ControlPlaneType } from '../type.js';

/** A cluster that already runs. It gets addons and addresses, and nothing of Cluster API's. */
export const external: ControlPlaneType = {
  honours: {
    controlPlane: {
      ...honouring(['type', 'address', 'external']),
      exposure: honouring(['hostname']),
    },
    system: KUBE_PROXY_SWITCH,
    ...honouring(['provider', 'workers', 'nodes', 'autoscaler'], {}),
  },
  switches: [],
  fixedSettings: [],
  facts: [],
  kinds: {},
  check: checkArgoClusters,
  decide: () => ({}),
  checkDecided() {},
  build() {},

  checkBuilt(review, tenant, { survey }) {
    checkExternalAccess(review, tenant, survey);
  },
};

const EXTERNAL = ['controlPlane', 'external'];

/**
 * An external cluster whose addresses are only recorded needs no credentials. One that is sent
 * anything does, so this check waits for the objects.
 */
function checkExternalAccess(
  { fleet, report }: Review,
  tenant: Tenant,
  { addons, fileForInside }: Survey,
): void {
  const { external, address, exposure } = tenant.spec.controlPlane;
  const isFlux = fleet.platform.spec.gitops.engine === 'flux';
  if (isFlux && external.argoCluster) {
    report.error({
      code: 'no-effect',
      at: tenant.at(...EXTERNAL, 'argoCluster'),
      message: 'The platform delivers with Flux, which knows no Argo CD cluster.',
      fix: 'Give "kubeconfig" instead.',
    });
  }
  const hasCilium = addons.includes('cilium');
  if (hasCilium && !tenant.spec.system.kubeProxy.enabled && !address && !exposure.hostname) {
    report.error({
      code: 'no-endpoint',
      at: tenant.at('system', 'kubeProxy', 'enabled'),
      message: "Without kube-proxy, Cilium must be told where the cluster's API is.",
      fix: 'Give "controlPlane.address" or "controlPlane.exposure.hostname".',
    });
  }
  if (!fileForInside || external.kubeconfig || external.argoCluster) return;
  const otherWay = isFlux ? '' : ', or give its name in Argo CD as "argoCluster"';
  report.error({
    code: 'missing-field',
    at: tenant.at(...EXTERNAL),
    message: `${fileForInside} is for the external cluster, and nothing says how to reach it.`,
    fix: `Name a Secret with its kubeconfig in "controlPlane.external.kubeconfig"${otherWay}.`,
  });
}

/** If two tenants were one cluster to Argo CD, each would prune what the other delivers. */
function checkArgoClusters({ fleet, report }: Review): void {
  const named = ({ spec }: Tenant) => existingClusterOf(spec)?.argoCluster;
  const clusterOf = (tenant: Tenant) => named(tenant) ?? argoClusterName(tenant.name);
  for (const { item, first } of repeats(fleet.tenants, clusterOf)) {
    report.error({
      code: 'name-collision',
      at: (named(item) ? item : first).at(...EXTERNAL, 'argoCluster'),
      message: `Tenants "${first.name}" and "${item.name}" would both be Argo CD's cluster "${clusterOf(item)}".`,
      fix: 'Declare each cluster once.',
    });
  }
}
