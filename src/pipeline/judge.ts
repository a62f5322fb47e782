import { unlessEmpty } from '../common/data.js';
import type { Tenant } from '../config/model.js';
import { verdictsOfHibernation } from '../constructs/hibernation/rules.js';
import type { Review } from '../constructs/review.js';
import type { Ledger } from '../ledger/ledger.js';
import type { TenantRecord } from '../ledger/record.js';
import { changesBetween, verdictsOn } from '../lifecycle/changes.js';
import type { Consents } from '../lifecycle/consents.js';
import { checkDisruptionCap } from '../lifecycle/disruption.js';
import { verdictsOfPause } from '../lifecycle/pause/pause.js';
import {
  type Patched,
  type PatchFinding,
  unmatchedPlatformPatches,
} from '../renderers/patches/patches.js';
import { checkRivals, sharedIdentities } from '../renderers/patches/rivals.js';
import { secretNeeds } from '../renderers/secrets/needs.js';
import { listSecrets } from '../renderers/secrets/rules.js';
import type { Decided, DecidedTenant } from './decide.js';
import { FACTS, FEATURES } from './features.js';
import type { Outcome } from './outcome.js';

// The rules that have to wait for the build.

export function judgePlatform(review: Review, { findings, objects }: Patched): void {
  reportPatchFindings(review, findings);
  listSecrets(review, secretNeeds(objects));
  checkRivals(review, sharedIdentities(objects));
}

/** Checks one tenant's build, and judges the changes that only it can show. */
export function judgeTenant(
  { review, consents }: Decided,
  each: DecidedTenant,
  outcome: Outcome,
): void {
  const { tenant, counterpart } = each;
  checkBuilt(review, each, outcome);

  const live = review.baseline.tenant(tenant.name);
  if (live) {
    const next = outcome.record;
    const changes = changesBetween(live, next, FACTS);
    const unjudged = changes.filter(({ fact }) => fact.knownAfterBuild);
    const circumstances = { tenant, platform: review.fleet.platform, live, next };
    consents.settle(tenant, verdictsOn(unjudged, circumstances));
    consents.settle(tenant, verdictsOfPause(changes, circumstances));
    consents.settle(tenant, verdictsOfHibernation(changes, circumstances));
  }
  if (counterpart && outcome.counterpart) checkBuilt(review, counterpart, outcome.counterpart);
}

/** Judges what only all builds together show. Gives the next ledger, unless anything is refused. */
export function judgeFleet(
  { review, consents, ledger }: Decided,
  platform: Patched,
  outcomes: readonly Pick<Outcome, 'record' | 'matched'>[],
): Ledger | undefined {
  const matched = new Set([platform, ...outcomes].flatMap(({ matched }) => matched));
  reportPatchFindings(review, unmatchedPlatformPatches(review, matched));
  const records = outcomes.map(({ record }) => record);
  checkDisruptionCap(review, ledger.withTenants(records), FACTS, consents);
  if (review.report.failed) return undefined;

  consents.warnOfUnused();
  return ledger.withTenants(records.map((record) => withConsents(record, consents)));
}

/** A record that never had any stays the same object, whose text `formatTenantFile` remembers. */
function withConsents(record: TenantRecord, all: Consents): TenantRecord {
  const consents = unlessEmpty(all.of(record.name));
  return consents || record.consents ? { ...record, consents } : record;
}

function checkBuilt(review: Review, { tenant, resolved }: DecidedTenant, outcome: Outcome): void {
  const { findings, record, survey } = outcome;
  reportPatchFindings(review, findings, tenant);
  const built = { ...resolved, record, survey };
  for (const feature of FEATURES) feature.checkBuilt?.(review, tenant, built);
}

function reportPatchFindings(
  { fleet, report }: Review,
  findings: readonly PatchFinding[],
  tenant?: Tenant,
): void {
  for (const { owner, path, severity, ...problem } of findings) {
    const source = owner === 'tenant' ? tenant : fleet.platform;
    report.add({ ...problem, at: source?.at(...path), severity });
  }
}
