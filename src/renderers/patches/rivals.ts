import { memoised } from '../../common/collections.js';
import type { Fleet, Tenant } from '../../config/model.js';
import { withNamesFilled } from '../../constructs/placeholders/fill.js';
import type { Review } from '../../constructs/review.js';
import type { BuiltObject } from '../../kubernetes/built.js';
import { targetOf } from '../../kubernetes/layers.js';
import { identityInCluster } from '../../kubernetes/object.js';
import { ADDED_OBJECTS, builtFrom } from './added.js';

/** Of the objects that we make in a cluster that tenants share. */
export function sharedIdentities(objects: readonly BuiltObject[]): string[] {
  return objects
    .filter((built) => built.component !== ADDED_OBJECTS && isShared(built))
    .map(({ object }) => identityInCluster(object));
}

/**
 * Refuses an added object that is also rendered for someone else: `owner`, or without one the
 * platform. It would overwrite that object, guards and all, and removing it would delete that.
 */
export function checkRivals(
  { fleet, report }: Review,
  identities: readonly string[],
  owner?: Tenant,
): void {
  const others = withAddedObjects(fleet).filter((other) => other !== (owner ?? fleet.platform));
  if (others.length === 0) return;
  const rendered = new Set(identities);
  for (const other of others) {
    for (const [index, item] of other.spec.objects.entries()) {
      const added = builtFrom(
        'labels' in other ? withNamesFilled(item, other, fleet.platform.spec) : item,
      );
      if (added.guarded || !isShared(added) || !rendered.has(identityInCluster(added.object)))
        continue;
      const whose = owner ? `tenant "${owner.name}"` : 'the platform';
      report.error({
        code: 'name-collision',
        at: other.at('objects', index),
        message: `The ${item.object.kind} "${item.object.metadata.name}" is already rendered for ${whose}.`,
        fix: 'Remove it. To change that object, patch it there.',
      });
    }
  }
}

/** It is asked for every tenant, so looking through the fleet each time would be quadratic. */
const withAddedObjects = memoised((fleet: Fleet) =>
  [fleet.platform, ...fleet.tenants].filter(({ spec }) => spec.objects.length > 0),
);

function isShared({ folder }: BuiltObject): boolean {
  return targetOf(folder) !== 'tenant';
}
