import { isRestoring } from '../constructs/control-plane/hosted/restore/state.js';
import type { ResolvedTenant } from '../constructs/resolved.js';
import type { BuiltObject } from '../kubernetes/built.js';
import { ARGO_DELETION_OPTION, ARGO_SYNC_OPTIONS, optionsIn } from '../kubernetes/guards.js';
import { isLayer, LAYERS, targetOf } from '../kubernetes/layers.js';
import type { Metadata } from '../kubernetes/object.js';
import { isPlaceholder } from './engine.js';
import { ADDED_OBJECTS } from './patches/added.js';

const COMPARE_OPTIONS = 'argocd.argoproj.io/compare-options';
const IGNORE_EXTRANEOUS = 'IgnoreExtraneous';
const IGNORE_HEALTH = { 'argocd.argoproj.io/ignore-healthcheck': 'true' };

type Annotations = NonNullable<Metadata['annotations']>;

/** What tells Argo CD how to treat one object. */
export function argoAnnotations(built: BuiltObject, tenant?: ResolvedTenant): Annotations {
  return {
    ...guardOf(built),
    ...orderOf(built),
    ...allowancesForRestore(built, tenant),
    ...allowanceForHibernation(built, tenant),
  };
}

/**
 * Argo CD counts an object that it may not prune as out of sync. That is a fair alarm for a Cluster
 * that has left Git, but not for what is meant to stay behind, such as an addon's namespace.
 */
function guardOf({ guarded, folder, component, object }: BuiltObject): Annotations | undefined {
  if (!guarded) return undefined;
  const stated = (key: string) => optionsIn(object.metadata.annotations, key);
  const harmless = stated(ARGO_SYNC_OPTIONS).filter((each) => !ARGO_DELETION_OPTION.test(each));
  const mayStayBehind = targetOf(folder) === 'tenant' || component === ADDED_OBJECTS;
  const compareOptions = new Set([IGNORE_EXTRANEOUS, ...stated(COMPARE_OPTIONS)]);
  return {
    [ARGO_SYNC_OPTIONS]: ['Prune=false', 'Delete=false', ...harmless].join(),
    ...(mayStayBehind && { [COMPARE_OPTIONS]: [...compareOptions].join() }),
  };
}

/**
 * Puts the objects of a gate, such as the keys layer, before the layer that it gates. No other
 * object gets an order: a sync of several steps waits for each step's health, and reads no new
 * commit while it waits (argo-cd, gitops-engine/pkg/sync/sync_context.go). For the same reason an
 * empty gate is not a step.
 */
function orderOf(built: BuiltObject): Annotations | undefined {
  const { folder, component, object, precondition } = built;
  if (!isLayer(folder) || !LAYERS[folder].gates || isPlaceholder(built)) return undefined;
  // Argo CD prunes in the reverse order of sync waves, so an earlier sync wave may run beside the
  // pruning. Only a hook is sure to come first.
  if (precondition) {
    return {
      'argocd.argoproj.io/hook': 'PreSync',
      'argocd.argoproj.io/hook-delete-policy': 'BeforeHookCreation,HookSucceeded',
    };
  }
  // The rest cannot be hooks, since self-healing skips those. Argo CD replaces our Job at each
  // attempt, which makes it run again.
  const isKeyRestore = object.kind === 'Job' && component === 'key-restore';
  return {
    'argocd.argoproj.io/sync-wave': '-1',
    ...(isKeyRestore && { [ARGO_SYNC_OPTIONS]: 'Force=true,Replace=true' }),
  };
}

/**
 * What an outage of etcd and its restore leave behind must not keep an Application from being
 * Synced and Healthy.
 */
function allowancesForRestore(
  { object, guarded, component }: BuiltObject,
  tenant?: ResolvedTenant,
): Annotations | undefined {
  // After a restore, etcd's earlier claims leave Git but stay in the cluster, perhaps as Lost. The
  // StatefulSet's health already covers the claims in use.
  if (object.kind === 'PersistentVolumeClaim' && guarded && component !== ADDED_OBJECTS) {
    return { [COMPARE_OPTIONS]: IGNORE_EXTRANEOUS, ...IGNORE_HEALTH };
  }
  // A CronJob that failed while etcd was down is Degraded until its next run (argo-cd,
  // resource_customizations/batch/CronJob/health.lua).
  if (object.kind === 'CronJob' && tenant && isRestoring(tenant)) return IGNORE_HEALTH;
  return undefined;
}

/**
 * A sleeping tenant's Cluster is paused, so a health check may go on counting a machine that has
 * gone, which Argo CD calls Degraded (argo-cd,
 * resource_customizations/cluster.x-k8s.io/MachineHealthCheck/health.lua).
 */
function allowanceForHibernation(
  { object }: BuiltObject,
  tenant?: ResolvedTenant,
): Annotations | undefined {
  const rests = object.kind === 'MachineHealthCheck' && tenant?.record.hibernation;
  return rests ? IGNORE_HEALTH : undefined;
}
