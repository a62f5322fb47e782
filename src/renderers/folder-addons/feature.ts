import { entryOf } from '../../common/data.js';
import type { TenantSpec } from '../../config/schema/tenant.js';
import { addonNamespace, PRIVILEGED } from '../../constructs/addons/addons.js';
import {
  type ChosenAddon,
  chosenAddons,
  installationOf,
} from '../../constructs/addons/registry.js';
import { secretsOf } from '../../constructs/addons/release.js';
import type { Feature } from '../../constructs/feature.js';
import type { ResolvedTenant } from '../../constructs/resolved.js';
import type { BuiltObject } from '../../kubernetes/built.js';
import { targetOf } from '../../kubernetes/layers.js';
import { addedTo } from '../patches/added.js';
import { syncWithArgo, syncWithFlux } from './sync.js';

const SYNC = { flux: syncWithFlux, argocd: syncWithArgo };

/** Flux leaves out of its sources whatever ends in these (fluxcd/pkg, sourceignore.go). */
const ENDINGS_THAT_FLUX_IGNORES = ['flv', 'gif', 'jpeg', 'jpg', 'png', 'wmv', 'zip'];

/** Addons with a `path`. Each has a folder of its own in the tenant's output, `addon.NAME`. */
export const folderAddons: Feature = {
  check({ fleet, selected, report }) {
    if (fleet.platform.spec.gitops.engine !== 'flux') return;
    for (const tenant of selected) {
      for (const { name } of addonsWithPath(tenant.spec)) {
        if (!ENDINGS_THAT_FLUX_IGNORES.includes(name)) continue;
        report.error({
          code: 'reserved-name',
          at: tenant.at('addons', name),
          message: `Flux would take the folder "addon.${name}" for a media file or an archive, and leave it out.`,
          fix: `Give the addon another name, such as "${name}-manifests".`,
        });
      }
    }
  },

  shape(tenant, others) {
    const addons = addonsWithPath(tenant.spec);
    let objects = [...others, ...addons.flatMap((addon) => objectsOf(tenant, addon))];
    for (const addon of addons) objects = withNamespace(objects, addon);

    const system = objects.some(({ folder }) => folder === 'system');
    const isFolder = (name: string) => addons.some((addon) => addon.name === name);
    const syncObjects = addons.flatMap((addon) => {
      const { dependsOn = [] } = addon.settings;
      return SYNC[tenant.platform.gitops.engine](tenant, {
        name: addon.name,
        namespace: installationOf(addon).namespace,
        secrets: secretsOf(tenant, addon),
        after: {
          system,
          charts: dependsOn.filter((name) => !isFolder(name)),
          folders: dependsOn.filter(isFolder),
        },
      });
    });
    return [...objects, ...syncObjects];
  },
};

function addonsWithPath(spec: TenantSpec): ChosenAddon[] {
  return chosenAddons(spec).filter(({ settings }) => settings.path);
}

function objectsOf({ manifests }: ResolvedTenant, addon: ChosenAddon): BuiltObject[] {
  const { namespace } = installationOf(addon);
  const objects = entryOf(manifests, addon.name) ?? [];
  return objects.map((object) => addedTo(`addon.${addon.name}`, object, namespace));
}

/** Makes sure that the addon's namespace exists if anything goes into it, and has one owner. */
function withNamespace(objects: BuiltObject[], addon: ChosenAddon): BuiltObject[] {
  const { namespace } = installationOf(addon);
  const { privileged, secrets = [] } = addon.settings;
  const inTenant = objects.filter(({ folder }) => targetOf(folder) === 'tenant');
  const isUsed = inTenant.some(({ object }) => object.metadata.namespace === namespace);
  const isKubernetes = namespace.startsWith('kube-') || (namespace === 'default' && !privileged);
  if (isKubernetes || !(isUsed || privileged || secrets.length > 0)) return objects;

  const declared = inTenant.find(
    ({ object }) => object.kind === 'Namespace' && object.metadata.name === namespace,
  );
  if (!declared) return [...objects, addonNamespace(namespace, privileged)];
  if (!privileged) return objects;
  const { metadata } = declared.object;
  const object = {
    ...declared.object,
    metadata: { ...metadata, labels: { ...metadata.labels, ...PRIVILEGED } },
  };
  return objects.with(objects.indexOf(declared), { ...declared, object });
}
