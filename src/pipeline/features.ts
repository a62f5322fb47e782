import { addons } from '../constructs/addons/feature.js';
import { addresses } from '../constructs/addresses/feature.js';
import { ingress } from '../constructs/addresses/ingress.js';
import { controlPlanes } from '../constructs/control-plane/feature.js';
import { delivery } from '../constructs/delivery/feature.js';
import type { Feature } from '../constructs/feature.js';
import { fixedSettings } from '../constructs/fixed-settings.js';
import { hibernation } from '../constructs/hibernation/feature.js';
import { hosts } from '../constructs/hosts/feature.js';
import { operations } from '../constructs/operations/feature.js';
import { checkPlatformPlaceholders } from '../constructs/placeholders/rules.js';
import { procedures } from '../constructs/procedures/feature.js';
import { selectors } from '../constructs/selectors.js';
import { teams } from '../constructs/teams/feature.js';
import { unbounded } from '../constructs/unbounded/feature.js';
import { versions } from '../constructs/versions/feature.js';
import { machineClasses } from '../constructs/workers/classes/feature.js';
import { workers } from '../constructs/workers/feature.js';
import { groupRemoval } from '../constructs/workers/removal/feature.js';
import type { Ledger } from '../ledger/ledger.js';
import { changesBetween } from '../lifecycle/changes.js';
import { consentsGiven } from '../lifecycle/consents.js';
import { rollouts } from '../lifecycle/disruption.js';
import type { Change, Fact } from '../lifecycle/fact.js';
import { decidePause, heldBackRestarts } from '../lifecycle/pause/pause.js';
import { remainingAfterRetirement } from '../lifecycle/retirement/objects.js';
import { checkRetirements, retirementStage } from '../lifecycle/retirement/rules.js';
import { folderAddons } from '../renderers/folder-addons/feature.js';
import { checkOutput } from '../renderers/output-rules.js';
import { patches } from '../renderers/patches/feature.js';
import { checkStoreKeys, listTenantSecrets } from '../renderers/secrets/rules.js';

/**
 * Every concept that takes part in a render. The order counts in three ways: a feature decides
 * after those whose decisions it reads, diagnostics at one position are printed in this order,
 * and retirement shapes the objects last, once all have been added.
 */
export const FEATURES: readonly Feature[] = [
  selectors,
  addresses,
  ingress,
  operations,
  machineClasses,
  delivery,
  controlPlanes,
  workers,
  hosts,
  teams,
  unbounded,
  versions,
  fixedSettings,
  groupRemoval,
  hibernation,
  addons,
  patches,
  folderAddons,
  procedures,
  { check: checkPlatformPlaceholders },
  { check: checkStoreKeys, checkBuilt: listTenantSecrets },
  { checkBuilt: checkOutput },
  { decide: decidePause, facts: [heldBackRestarts] },
  { facts: [rollouts, consentsGiven] },
  {
    check: checkRetirements,
    facts: [retirementStage],
    shape: ({ record }, objects) => remainingAfterRetirement(record, objects),
  },
];

export const FACTS: readonly Fact[] = FEATURES.flatMap(({ facts = [] }) => facts);

/** The changes to these tenants from one ledger to another. */
export function changesAcross(from: Ledger, to: Ledger, names: Iterable<string>): Change[] {
  return [...names].flatMap((name) => changesBetween(from.tenant(name), to.tenant(name), FACTS));
}
