import { Refusal, type Report } from '../../common/diagnostics/diagnostic.js';
import { hostOf } from '../../constructs/hosts/lookup.js';
import type { ResolvedTenant } from '../../constructs/resolved.js';
import type { BuiltObject } from '../../kubernetes/built.js';
import { targetOf } from '../../kubernetes/layers.js';
import type { Decided } from '../../pipeline/decide.js';
import { buildAndJudge } from '../../pipeline/render.js';
import type { Workspace } from '../../workspace/workspace.js';
import { inspect } from '../inspect.js';
import { type Witness, witnessesOf } from './conditions.js';

export interface WatchedTenant {
  readonly name: string;
  readonly witnesses: readonly LocatedWitness[];
}

interface LocatedWitness extends Witness {
  /** The host that has the object, if that is not the management cluster. */
  readonly host?: string;
}

/** Builds the selected tenants in memory, to learn what should be running. Those being retired are left out. */
export function watchedTenants(workspace: Workspace, report: Report): WatchedTenant[] | undefined {
  const watched = inspect(workspace, report, build);
  if (!watched || watched.length > 0) return watched;
  throw new Refusal({
    code: 'no-tenants',
    message: 'No tenant in service matches, so nothing can be called ready.',
    fix: 'Run this in the fleet repository, and check the tenant names and the selector.',
  });
}

function build(decided: Decided): WatchedTenant[] {
  return decided.tenants
    .filter(({ resolved }) => !resolved.record.retirement)
    .map((each) => {
      const { objects, others } = buildAndJudge(decided, each);
      const witnesses = [
        ...located(each.resolved, objects),
        ...(each.counterpart ? located(each.counterpart.resolved, others) : []),
      ];
      return { name: each.tenant.name, witnesses };
    });
}

function located(tenant: ResolvedTenant, objects: readonly BuiltObject[]): LocatedWitness[] {
  return witnessesOf(objects).map((witness) => ({
    ...witness,
    host: targetOf(witness.built.folder) === 'host' ? hostOf(tenant)?.name : undefined,
  }));
}
