import type { Position, Report } from '../common/diagnostics/diagnostic.js';
import type { ResolvedTenant } from '../constructs/resolved.js';
import { templatesStillNeeded } from '../constructs/workers/templates.js';
import type { BuiltObject } from '../kubernetes/built.js';
import type { Ledger } from '../ledger/ledger.js';
import { Output } from '../renderers/output.js';
import type { Patched } from '../renderers/patches/patches.js';
import { buildPlatform } from './build.js';
import { type Builder, buildInTurn, type Serialised, serialised } from './builder.js';
import { type Decided, type DecidedTenant, decide, type RenderInput } from './decide.js';
import { judgeFleet, judgePlatform, judgeTenant } from './judge.js';
import { buildTenant, type TenantInput, type TenantObjects } from './outcome.js';

export interface Rendered {
  /** The next ledger. */
  readonly ledger: Ledger;
  /** The platform's files and the selected tenants'. */
  readonly files: Output;
  /** The tenants that `files` holds. */
  readonly tenants: readonly string[];
}

/** The middle of a render, which touches no file. Gives undefined if anything is refused. */
export function renderFleet(
  { builder = buildInTurn, ...input }: RenderInput & { readonly builder?: Builder },
  report: Report,
  onProgress?: (done: number, total: number) => void,
): Rendered | undefined {
  const decided = decide(input, report);
  if (!decided) return undefined;
  const { review, tenants } = decided;

  const output = new Output();
  const keep = ({ files, oversized }: Serialised, at: () => Position) => {
    for (const problem of oversized) report.add({ ...problem, at: at() });
    output.add(files);
  };
  const platform = judgedPlatform(decided);
  const { partitions } = input.fleet.platform.spec.gitops;
  keep(serialised(platform.objects, partitions), () => input.fleet.platform.at());

  const jobs = tenants.map((each) => ({ each, input: inputOf(decided, each) }));
  const outcomes = [];
  for (const [{ each }, built] of builder(jobs, review.providers)) {
    judgeTenant(decided, each, built.outcome);
    keep(built, () => each.tenant.atName());
    const { record, matched } = built.outcome;
    outcomes.push({ record, matched });
    onProgress?.(outcomes.length, tenants.length);
  }
  const ledger = judgeFleet(decided, platform, outcomes);
  return ledger && { ledger, files: output, tenants: tenants.map(({ tenant }) => tenant.name) };
}

/**
 * Builds the platform and each selected tenant, and hands their objects to `receive` one owner at
 * a time, so that a large fleet's need not all be in memory. Gives the next ledger, or undefined
 * if anything is refused.
 */
export function buildFleet(
  decided: Decided,
  receive: (objects: readonly BuiltObject[], tenant?: string) => void,
): Ledger | undefined {
  const platform = judgedPlatform(decided);
  receive(platform.objects);
  const outcomes = decided.tenants.map((each) => {
    const { outcome, objects, others } = buildAndJudge(decided, each);
    receive([...objects, ...others], each.tenant.name);
    return outcome;
  });
  return judgeFleet(decided, platform, outcomes);
}

export function buildAndJudge(decided: Decided, each: DecidedTenant): TenantObjects {
  const built = buildTenant(inputOf(decided, each), decided.review.providers);
  judgeTenant(decided, each, built.outcome);
  return built;
}

function judgedPlatform({ review }: Decided): Patched {
  const platform = buildPlatform(review.fleet.platform.spec, review.providers);
  judgePlatform(review, platform);
  return platform;
}

function inputOf({ review, consents }: Decided, each: DecidedTenant): TenantInput {
  const { tenant, resolved, counterpart } = each;
  return {
    tenant: plainDataOf(resolved),
    liveTemplates: templatesStillNeeded(tenant, review.baseline.tenant(tenant.name), consents),
    counterpart: counterpart && plainDataOf(counterpart.resolved),
  };
}

function plainDataOf({ providers: _providers, ...data }: ResolvedTenant): TenantInput['tenant'] {
  return data;
}
