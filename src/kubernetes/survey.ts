import type { Problem } from '../common/diagnostics/diagnostic.js';
import type { SecretNeed } from './built.js';

/**
 * All that the rules ask about a tenant's sealed objects. It is small, so a thread that builds the
 * tenant hands over this and keeps the objects.
 */
export interface Survey {
  /** What is wrong with the objects themselves, such as a name that is too long. */
  readonly problems: readonly Problem[];
  readonly secretNeeds: readonly SecretNeed[];
  /** The Secrets that its Certificates write. */
  readonly certificateSecrets: readonly unknown[];
  /** The identities of the objects that we make in clusters that tenants share. */
  readonly sharedObjects: readonly string[];
  /** The addons that have an object. */
  readonly addons: readonly string[];
  /** The first file that delivers into the tenant, be it only the release of a chart. */
  readonly fileForInside: string | undefined;
}
