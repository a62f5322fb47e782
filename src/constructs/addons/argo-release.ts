import { unlessEmpty } from '../../common/data.js';
import { toYaml } from '../../common/yaml.js';
import type { HelmSource } from '../../kubernetes/apis/argo-cd.js';
import { type KubeObject, kube, type Metadata } from '../../kubernetes/object.js';
import type { Component } from '../component.js';
import { ARGO_SECRET_TYPE, application, argoChartUrl, destinationOf } from '../delivery/argo.js';
import { projectName, releaseName, syncMetadata } from '../delivery/names.js';
import type { ResolvedTenant } from '../resolved.js';
import { type ChartSource, isOci } from './chart-sources.js';
import { ADDON_LABEL, areAddonsSuspended, holdsNull, type Release } from './release.js';

export function addArgoRelease(file: Component, tenant: ResolvedTenant, release: Release): void {
  const project = projectName(tenant.name);
  const metadata = syncMetadata(tenant, releaseName(tenant.name, release.name), {
    [ADDON_LABEL]: release.name,
  });
  if (!release.source.sharedAs) file.addAll(argoRepository(metadata, release.source, project));
  file.include(
    application(metadata, {
      project,
      sources: [helmSource(release)],
      destination: { ...destinationOf(tenant, 'tenant'), namespace: release.namespace },
      suspended: areAddonsSuspended(tenant),
      // Turning an addon off uninstalls it. A retiring tenant's addons are left installed, so that
      // retiring works even when the tenant's API is dead.
      cascades: !tenant.record.retirement,
      syncOptions: ['CreateNamespace=true'],
      ignoreDifferences: release.drift,
    }),
    { secrets: release.secrets },
  );
}

function helmSource({ name, source, chart, version, values }: Release): HelmSource {
  const asText = holdsNull(values);
  return {
    repoURL: argoChartUrl(source),
    chart,
    targetRevision: version,
    helm: {
      releaseName: name,
      values: asText ? toYaml(values) : undefined,
      valuesObject: asText ? undefined : unlessEmpty(values),
    },
  };
}

/**
 * Go's `url.Parse` takes what precedes a colon for a scheme, and fails if it cannot be one, as in
 * 10.0.0.5:5000.
 */
const UNPARSABLE = /^(?![a-z][a-z0-9+.-]*:)[^/]*:/i;

/**
 * Declares an OCI registry to Argo CD, if it needs that. Before 3.6, Argo CD recognises a registry
 * only if its address parses as a URL (argo-cd, `IsHelmOciRepo` in util/helm/client.go). This
 * Secret holds nothing secret. A registry with credentials needs none, since the Secret that holds
 * those declares it.
 */
export function argoRepository(
  metadata: Metadata,
  source: ChartSource,
  project?: string,
): KubeObject[] {
  const url = argoChartUrl(source);
  if (!isOci(source) || source.credentials || !UNPARSABLE.test(url)) return [];
  const labels = { ...metadata.labels, [ARGO_SECRET_TYPE]: 'repository' };
  const stringData = {
    type: 'helm',
    name: metadata.name,
    url,
    enableOCI: 'true',
    ...(project && { project }),
  };
  return [kube('Secret', { ...metadata, labels }, { stringData })];
}
