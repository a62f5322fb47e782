import type { Tenant } from '../config/model.js';
import type { BuiltObject } from '../kubernetes/built.js';
import type { TenantRecord } from '../ledger/record.js';
import type { Fact } from '../lifecycle/fact.js';
import type { RecordPart } from '../lifecycle/proposal.js';
import type { BuiltTenant, ResolvedTenant } from './resolved.js';
import type { Review } from './review.js';
/**
 * One concept's part in a render, stage by stage. `pipeline/features.ts` lists them all, and the
 * pipeline calls each member in the order given here.
 */
export interface Feature {
  /** Checks the inputs of the whole fleet. */
  check?(review: Review): void;
  /**
   * Its part of a selected tenant's next record. `record` holds what earlier features decided.
   * It runs after errors too, so that one run reports them all.
   */
  decide?(review: Review, tenant: Tenant, record: TenantRecord): RecordPart;
  /** Checks a selected tenant, draft or not, against what was decided for it. */
  checkDecided?(review: Review, tenant: Tenant, next: TenantRecord): void;
  /** What it remembers of a running tenant. Changes to these are judged. */
  readonly facts?: readonly Fact[];
  /** Adds to or takes from the objects that the constructs made, before they are patched. */
  shape?(tenant: ResolvedTenant, objects: readonly BuiltObject[]): readonly BuiltObject[];
  /** Checks what the build has led to. */
  checkBuilt?(review: Review, tenant: Tenant, built: BuiltTenant): void;
}
