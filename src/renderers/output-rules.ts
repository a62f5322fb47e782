import { repeats } from '../common/collections.js';
import { isMap } from '../common/data.js';
import type { Problem } from '../common/diagnostics/diagnostic.js';
import type { Tenant } from '../config/model.js';
import { traitsOf } from '../constructs/kinds.js';
import type { BuiltTenant } from '../constructs/resolved.js';
import type { Review } from '../constructs/review.js';
import { type BuiltObject, fileNameOf } from '../kubernetes/built.js';
import { targetOf } from '../kubernetes/layers.js';
import { identityInCluster } from '../kubernetes/object.js';

/** The limit of a DNS subdomain, which is what most kinds take for a name. */
const LONGEST_NAME = 253;

const RENAME = 'Rename the worker group, addon or added object that it is named after.';

/** What a tenant's names, patches and added objects have led to in its sealed objects. */
export function outputProblems(objects: readonly BuiltObject[]): Problem[] {
  return [longNames, reservedFiles, collisions, rivalReleases].flatMap((rule) => [
    ...rule(objects),
  ]);
}

export function checkOutput({ report }: Review, tenant: Tenant, { survey }: BuiltTenant): void {
  for (const problem of survey.problems) report.error({ ...problem, at: tenant.atName() });
}

function* longNames(objects: readonly BuiltObject[]): Iterable<Problem> {
  for (const { object } of objects) {
    const { name } = object.metadata;
    const longest = traitsOf(object).longestName ?? LONGEST_NAME;
    if (name.length <= longest) continue;
    yield {
      code: 'name-too-long',
      message:
        `The ${object.kind} "${name}" would have a name of ${name.length} characters; ` +
        `the limit is ${longest}.`,
      fix: 'Shorten the names that it is made from.',
    };
  }
}

function* reservedFiles(objects: readonly BuiltObject[]): Iterable<Problem> {
  for (const built of objects) {
    if (built.component !== 'kustomization') continue;
    yield {
      code: 'reserved-name',
      message: `Flux and Argo CD would take ${fileNameOf(built)} for their own configuration.`,
      fix: RENAME,
    };
  }
}

function* collisions(objects: readonly BuiltObject[]): Iterable<Problem> {
  const isOnHost = objects.some(({ folder }) => folder === 'host-namespace');
  const repeated = repeats(objects, (built) => identityOf(built, isOnHost));
  for (const { item, first } of repeated) {
    const { kind, metadata } = item.object;
    // Flux's sync objects live in the tenant's namespace, so the sync file has that Namespace too.
    if (kind === 'Namespace' && item.folder !== first.folder) continue;
    const files = `${fileNameOf(first)} and ${fileNameOf(item)}`;
    yield {
      code: 'name-collision',
      message: `The ${kind} "${metadata.name}" would be in both ${files}.`,
      fix: RENAME,
    };
  }
}

/** Deleting either of two objects that manage one Helm release would uninstall it. */
function* rivalReleases(objects: readonly BuiltObject[]): Iterable<Problem> {
  const releases = objects.flatMap((built) => {
    const { spec } = built.object;
    const parts = isMap(spec) ? traitsOf(built.object).installs?.(spec) : undefined;
    return parts?.every((part) => part !== undefined) ? { built, release: parts.join('/') } : [];
  });
  for (const { item, first } of repeats(releases, ({ release }) => release)) {
    const [one, other] = [first, item].map(({ built }) => built.object.metadata.name);
    if (one === other) continue;
    yield {
      code: 'name-collision',
      message: `"${one}" and "${other}" would manage the same Helm release, ${item.release}.`,
      fix: "Remove the added object, and use the addon's settings.",
    };
  }
}

/** Two objects with the same identity would be one object in a cluster. */
function identityOf({ folder, object }: BuiltObject, isOnHost: boolean): string {
  const target = targetOf(folder);
  const cluster = target === 'host' && !isOnHost ? 'management' : target;
  return `${cluster} ${identityInCluster(object)}`;
}
