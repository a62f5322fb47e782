import { Chart } from 'cdk8s';
import { unlessEmpty } from '../common/data.js';
import type { PlatformSpec } from '../config/schema/platform.js';
import { RenderApp } from '../constructs/component.js';
import { atRest } from '../constructs/hibernation/objects.js';
import { withoutTenants } from '../constructs/placeholders/fill.js';
import { PlatformResources } from '../constructs/platform-resources.js';
import { onItsSide } from '../constructs/procedures/move/sides.js';
import type { ProviderRegistry } from '../constructs/providers/registry.js';
import type { ResolvedTenant } from '../constructs/resolved.js';
import { rolloutsOf } from '../constructs/rollouts.js';
import { seal } from '../constructs/seal.js';
import { TenantCluster } from '../constructs/tenant-cluster.js';
import type { BuiltObject } from '../kubernetes/built.js';
import type { Templates, TenantRecord } from '../ledger/record.js';
import { layersOf, withPlatformDelivery, withTenantDelivery } from '../renderers/delivery.js';
import {
  contributionsTo,
  contributionsToPlatform,
  findingsOf,
  patchTenantWith,
} from '../renderers/patches/extensions.js';
import { addedPlatformObjects } from '../renderers/patches/feature.js';
import type { Patched } from '../renderers/patches/patches.js';
import { patchPlatform } from '../renderers/patches/patches.js';
import { FEATURES } from './features.js';

// The build takes plain data and gives plain data. It reports nothing and remembers nothing, so
// tenants can be built in any order, or apart.

export interface BuildInput {
  readonly tenant: Omit<ResolvedTenant, 'providers'>;
  /** The templates in the baseline, from which running machines were made. */
  readonly liveTemplates: Templates | undefined;
}

export interface Built extends Patched {
  /** The tenant's next record, with what only its sealed objects can tell. */
  readonly record: TenantRecord;
  /** The objects that its stage of a move leaves out. They are not sealed. */
  readonly withheld: readonly BuiltObject[];
}

/** Makes one tenant's constructs, and then shapes, patches and seals their objects. */
export function build({ liveTemplates, ...input }: BuildInput, providers: ProviderRegistry): Built {
  const tenant = { ...input.tenant, providers };
  let shaped = objectsOf((chart) => new TenantCluster(chart, 'tenant', tenant));
  const contributions = contributionsTo(tenant, providers);
  shaped = [...shaped, ...contributions.flatMap(({ objects }) => objects)];
  for (const feature of FEATURES) shaped = feature.shape?.(tenant, shaped) ?? shaped;

  const patched = patchTenantWith(contributions, withTenantDelivery(shaped, tenant), tenant);
  const resting = atRest(tenant.record, patched.objects);
  const staged = onItsSide(tenant.record, resting);
  const withheld = staged === resting ? [] : resting.filter((each) => !staged.includes(each));
  const history = { working: tenant.record.templates, baseline: liveTemplates };
  const { objects, templates } = seal(staged, history);
  const record = {
    ...tenant.record,
    templates: unlessEmpty(templates),
    rollouts: unlessEmpty(rolloutsOf(objects)),
    layers: unlessEmpty(layersOf(objects)),
  };
  return { ...patched, objects, record, withheld };
}

export function buildPlatform(spec: PlatformSpec, providers: ProviderRegistry): Patched {
  const platform = withoutTenants(spec);
  const own = objectsOf((chart) => new PlatformResources(chart, 'platform', platform, providers));
  const contributions = contributionsToPlatform(platform, providers);
  const added = [
    ...addedPlatformObjects(platform),
    ...contributions.flatMap(({ objects }) => objects),
  ];
  const delivered = withPlatformDelivery([...own, ...added], platform);
  const patched = patchPlatform(delivered, platform);
  const findings = [...findingsOf(contributions), ...patched.findings];
  return { ...patched, findings, objects: seal(patched.objects).objects };
}

/** An App for each tenant keeps a fleet's render linear. */
export function objectsOf(construct: (chart: Chart) => void): readonly BuiltObject[] {
  const app = new RenderApp();
  construct(new Chart(app, 'chart'));
  return app.objects;
}
