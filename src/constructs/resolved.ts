import type { Survey } from '../kubernetes/survey.js';
import type { ResolvedTenant } from './providers/provider.js';

export type { ResolvedTenant };

/** A tenant after its build. Its record has what only its sealed objects can tell. */
export interface BuiltTenant extends ResolvedTenant {
  readonly survey: Survey;
}
