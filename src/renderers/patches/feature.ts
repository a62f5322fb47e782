import { hasLabels } from '../../common/labels.js';
import type { AddedObject } from '../../config/schema/patches.js';
import type { PlatformSpec } from '../../config/schema/platform.js';
import { selectableOf } from '../../config/selection.js';
import type { Feature } from '../../constructs/feature.js';
import type { ResolvedTenant } from '../../constructs/resolved.js';
import type { BuiltObject } from '../../kubernetes/built.js';
import { isFromFirstRelease } from '../../ledger/record.js';
import { builtFrom } from './added.js';
import { checkAddedObjects, checkGuardrails } from './guardrails.js';
import { checkLockedSettings } from './locked.js';
import { checkRivals } from './rivals.js';

/** Users' added objects, and the limits that the platform sets on patches and overrides. */
export const patches: Feature = {
  check(review) {
    checkGuardrails(review);
    checkLockedSettings(review);
    checkAddedObjects(review);
  },

  // An object that moves to another sync object is pruned and made again. So those that the first
  // release delivered with `addon-config` stay there, for as long as there are any.
  decide({ fleet, baseline }, tenant, record) {
    const live = baseline.tenant(tenant.name);
    const hasShared = live && (live.sharesAddonConfig || isFromFirstRelease(live));
    const added = addedObjectsOf({ ...tenant, platform: fleet.platform.spec, record });
    const shares = hasShared && added.some(({ layer }) => layer === 'addon-config');
    return { sharesAddonConfig: shares || undefined };
  },

  shape(tenant, objects) {
    const added = addedObjectsOf(tenant).map((item) => {
      const getsOwnLayer = item.layer === 'addon-config' && !tenant.record.sharesAddonConfig;
      return builtFrom(getsOwnLayer ? { ...item, layer: 'objects' } : item, tenant.namespace);
    });
    return [...objects, ...added];
  },

  checkBuilt: (review, tenant, { survey }) => checkRivals(review, survey.sharedObjects, tenant),
};

function addedObjectsOf(
  tenant: Pick<ResolvedTenant, 'labels' | 'spec' | 'platform' | 'record'>,
): AddedObject[] {
  const { platform, spec, record } = tenant;
  const selectable = selectableOf(tenant, platform, record.host);
  const inherited = platform.objects.filter(
    ({ layer, tenants }) => layer !== 'platform' && hasLabels(selectable, tenants),
  );
  return [...inherited, ...spec.objects];
}

export function addedPlatformObjects(platform: PlatformSpec): BuiltObject[] {
  return platform.objects
    .filter(({ layer }) => layer === 'platform')
    .map((item) => builtFrom(item));
}
