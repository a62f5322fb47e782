import { sideOf } from '../constructs/procedures/move/sides.js';
import type { ProviderRegistry } from '../constructs/providers/registry.js';
import type { BuiltObject } from '../kubernetes/built.js';
import type { Survey } from '../kubernetes/survey.js';
import { addedByCounterpart } from '../renderers/counterpart.js';
import { surveyOf } from '../renderers/survey.js';
import { type BuildInput, type Built, build } from './build.js';

export interface TenantInput extends BuildInput {
  /** During a move: the tenant as it is on the host that does not serve it. */
  readonly counterpart?: BuildInput['tenant'];
}

/** What the rules need to know of a build. */
export interface Outcome extends Pick<Built, 'record' | 'findings' | 'matched'> {
  readonly survey: Survey;
  /** It is checked, but not recorded. */
  readonly counterpart?: Outcome;
}

export interface TenantObjects {
  readonly outcome: Outcome;
  readonly objects: readonly BuiltObject[];
  /** The objects on the other host of a tenant that is moving. */
  readonly others: readonly BuiltObject[];
}

/** Builds a tenant, and during a move both of its sides. */
export function buildTenant(input: TenantInput, providers: ProviderRegistry): TenantObjects {
  const serving = build(input, providers);
  const { objects } = serving;
  const outcome = outcomeOf(serving, surveyOf(objects, { ...input.tenant, providers }));
  if (!input.counterpart) return { outcome, objects, others: [] };

  const tenant = { ...input.counterpart, providers };
  const built = build({ tenant, liveTemplates: undefined }, providers);
  // A patch may be meant for an object that only one side has.
  const findings = built.findings.filter(({ code }) => code !== 'patch-unmatched');
  // Whatever the new host will need, such as a Secret, is said while the API is still up.
  const coming = sideOf(tenant.record)?.role === 'destination' ? built.withheld : [];
  const survey = surveyOf([...built.objects, ...coming], tenant);
  return {
    outcome: { ...outcome, counterpart: outcomeOf({ ...built, findings }, survey) },
    objects,
    others: addedByCounterpart(tenant, built.objects, objects),
  };
}

function outcomeOf({ record, findings, matched }: Built, survey: Survey): Outcome {
  return { record, findings, matched, survey };
}
