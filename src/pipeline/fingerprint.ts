import { memoised } from '../common/collections.js';
import { unlessEmpty } from '../common/data.js';
import { digestOf } from '../common/hash.js';
import { templatesIfUnchanged } from '../constructs/seal.js';
import type { TenantRecord } from '../ledger/record.js';
import { formatTenantFile } from '../ledger/tenant-file.js';
import type { Outcome, TenantInput } from './outcome.js';

// A build is given the tenant's record, and gives it back with templates, rollouts and layers. Built
// again from that record, the tenant comes out the same: that is why `--check` passes after a
// render. So a build's fingerprint is of its input with the record that it gave, and matches the
// input of a later run if nothing has changed.

export function fingerprintAfter(input: TenantInput, { record }: Outcome): string {
  return fingerprintOf(input, record);
}

/** Equals `fingerprintAfter` of an earlier build only if building this input would repeat that. */
export function fingerprintBefore(input: TenantInput): string {
  const { record } = input.tenant;
  const history = { working: record.templates, baseline: input.liveTemplates };
  return fingerprintOf(input, { ...record, templates: unlessEmpty(templatesIfUnchanged(history)) });
}

function fingerprintOf(input: TenantInput, record: TenantRecord): string {
  const { tenant, liveTemplates: _inTheRecord, ...others } = input;
  const { platform, record: _replaced, ...own } = tenant;
  // The ledger does not keep the order of a record's keys. In the settings, the order may matter.
  return digestOf(platformDigest(platform) + formatTenantFile(record) + exactJson([own, others]));
}

const platformDigest = memoised((platform: object) => digestOf(exactJson(platform)));

/** Plain JSON would write every Map and Set alike, and throws on the bigint of an address. */
function exactJson(data: unknown): string {
  return JSON.stringify(data, (_key, value: unknown) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    return typeof value === 'bigint' ? String(value) : value;
  });
}
