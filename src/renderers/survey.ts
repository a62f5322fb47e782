import { valueAt } from '../common/data.js';
import { ADDON_LABEL } from '../constructs/addons/release.js';
import type { ResolvedTenant } from '../constructs/resolved.js';
import { type BuiltObject, fileNameOf } from '../kubernetes/built.js';
import { targetOf } from '../kubernetes/layers.js';
import type { Survey } from '../kubernetes/survey.js';
import { outputProblems } from './output-rules.js';
import { sharedIdentities } from './patches/rivals.js';
import { secretNeeds } from './secrets/needs.js';

export function surveyOf(objects: readonly BuiltObject[], tenant: ResolvedTenant): Survey {
  const forInside = objects.find(
    (built) => addonOf(built) !== undefined || targetOf(built.folder) === 'tenant',
  );
  return {
    problems: outputProblems(objects),
    secretNeeds: secretNeeds(objects, tenant),
    certificateSecrets: objects
      .filter(({ object }) => object.kind === 'Certificate')
      .map(({ object }) => valueAt(object.spec, ['secretName'])),
    sharedObjects: sharedIdentities(objects),
    addons: [...new Set(objects.map(addonOf))].filter((addon) => addon !== undefined),
    fileForInside: forInside && fileNameOf(forInside),
  };
}

function addonOf({ object }: BuiltObject): string | undefined {
  return object.metadata.labels?.[ADDON_LABEL];
}
