import { unlessEmpty } from '../../common/data.js';
import { toYaml } from '../../common/yaml.js';
import {
  type Dependency,
  fluxObject,
  type HelmAction,
  type SourceRef,
} from '../../kubernetes/apis/flux.js';
import { type KubeObject, kube, type Metadata } from '../../kubernetes/object.js';
import type { Component } from '../component.js';
import {
  fluxInterval,
  fluxShardLabel,
  helmRepository,
  ignoreRules,
  RETRY_INTERVAL,
  tenantKubeConfig,
} from '../delivery/flux.js';
import { gitopsNamespace, releaseName } from '../delivery/names.js';
import { tenantMetadata } from '../metadata.js';
import type { ResolvedTenant } from '../resolved.js';
import { ADDON_LABEL, areAddonsSuspended, holdsNull, type Release } from './release.js';

export function addFluxRelease(file: Component, tenant: ResolvedTenant, release: Release): void {
  const labels = { [ADDON_LABEL]: release.name };
  const metadata = tenantMetadata(tenant, releaseName(tenant.name, release.name), { labels });
  if (!release.source.sharedAs) file.include(helmRepository(metadata, release.source));
  if (holdsNull(release.values)) {
    const data = { 'values.yaml': toYaml(release.values) };
    file.include(kube('ConfigMap', metadata, { data }), { hashedName: true });
  }
  file.include(helmRelease(tenant, release, metadata), {
    secrets: release.secrets,
    references: [{ kind: 'ConfigMap', path: ['spec', 'valuesFrom', 0, 'name'] }],
  });
}

/** `metadata` is shared with the release's own HelmRepository and ConfigMap, where it has them. */
function helmRelease(tenant: ResolvedTenant, release: Release, metadata: Metadata): KubeObject {
  const { name, labels } = metadata;
  const { source, namespace, values } = release;
  const asText = holdsNull(values);
  const dependencies = release.after.map(
    (addon): Dependency => ({ name: releaseName(tenant.name, addon) }),
  );
  const sourceRef: SourceRef<'HelmRepository'> = source.sharedAs
    ? { kind: 'HelmRepository', name: source.sharedAs, namespace: gitopsNamespace(tenant.platform) }
    : { kind: 'HelmRepository', name };
  const action: HelmAction = {
    // The default strategy uninstalls after a timeout, and gives up. This one retries for as long
    // as the workers take to join.
    strategy: { name: 'RetryOnFailure', retryInterval: RETRY_INTERVAL },
    disableWait: release.preparesNodes || undefined,
    crds: 'CreateReplace',
  };
  const sharded = { ...metadata, labels: { ...labels, ...fluxShardLabel(tenant) } };
  return fluxObject('HelmRelease', sharded, {
    interval: fluxInterval(tenant.platform),
    // Flux deletes a suspended release without uninstalling it, so retiring works even when the
    // tenant's API is dead (helm-controller, `reconcileDelete` in
    // internal/controller/helmrelease_controller.go).
    suspend: areAddonsSuspended(tenant) || undefined,
    kubeConfig: tenantKubeConfig(tenant),
    releaseName: release.name,
    targetNamespace: namespace,
    storageNamespace: namespace,
    dependsOn: unlessEmpty(dependencies),
    chart: {
      // Flux also leaves the HelmChart of a suspended release behind. These labels let an
      // administrator find a retired tenant's.
      metadata: { labels },
      spec: { chart: release.chart, version: release.version, sourceRef },
    },
    install: { ...action, createNamespace: true },
    upgrade: action,
    // It is off by default, and a release whose objects were deleted would stay Ready.
    driftDetection: { mode: 'enabled', ignore: ignoreRules(release.drift) },
    values: asText ? undefined : unlessEmpty(values),
    valuesFrom: asText ? [{ kind: 'ConfigMap', name }] : undefined,
  });
}
