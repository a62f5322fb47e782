import { Construct } from 'constructs';
import { poolsOf } from '../../config/network.js';
import type { Host } from '../../config/schema/hosts.js';
import type { PlatformSpec } from '../../config/schema/platform.js';
import { formatSpan } from '../../ipam/address.js';
import { merge } from '../../ipam/range-set.js';
import { argoRepository } from '../addons/argo-release.js';
import { sharedSources } from '../addons/chart-sources.js';
import { Component } from '../component.js';
import { hostFolder, loadBalancerOf } from '../hosts/lookup.js';
import { addressPool, advertisement } from '../hosts/metallb.js';
import { managedMetadata } from '../metadata.js';
import { helmRepository } from './flux.js';
import { gitopsNamespace } from './names.js';

/**
 * The endpoint pools of the management cluster and of each host, and the chart sources that tenants
 * share.
 */
export class DeliveryPlatform extends Construct {
  constructor(scope: Construct, id: string, platform: PlatformSpec) {
    super(scope, id);
    addEndpointPool(this, platform, undefined);
    for (const host of platform.hosts) addEndpointPool(this, platform, host);
    addChartSources(new Component(this, 'platform', 'chart-sources'), platform);
  }
}

/** Gives the API addresses to MetalLB on a host, or without one on the management cluster. */
function addEndpointPool(scope: Construct, platform: PlatformSpec, host: Host | undefined): void {
  if (loadBalancerOf(platform, host) !== 'metallb') return;
  const file = new Component(scope, host ? hostFolder(host) : 'platform', 'endpoint-pool');
  const metadata = managedMetadata('tenantry-endpoints', platform.metallb.namespace);
  // Each API Service asks for its address from the ledger; no other Service may be handed one.
  const pools = addressPool(metadata, endpointRanges(platform, host), { autoAssign: false });
  file.addAll([...pools, ...advertisement(metadata, platform.metallb.mode, pools)]);
}

/**
 * A host that names an endpoint pool serves that one. Any other cluster serves the unnamed rest.
 */
function endpointRanges(platform: PlatformSpec, host: Host | undefined): string[] {
  const serves = (pool: string) =>
    host?.endpointPool
      ? pool === host.endpointPool
      : !platform.hosts.some(({ endpointPool }) => endpointPool === pool);
  const pools = poolsOf(platform).filter(
    ({ name, spec }) => spec.use.includes('endpoint') && serves(name),
  );
  return merge(pools.flatMap(({ usable }) => usable)).map(formatSpan);
}

function addChartSources(file: Component, platform: PlatformSpec): void {
  for (const source of sharedSources(platform)) {
    const metadata = managedMetadata(source.sharedAs, gitopsNamespace(platform));
    if (platform.gitops.engine === 'flux') {
      const { credentials } = source;
      const secrets = credentials && [{ ref: credentials, keys: ['username', 'password'] }];
      file.include(helmRepository(metadata, source), { secrets });
    } else {
      file.addAll(argoRepository(metadata, source));
    }
  }
}
