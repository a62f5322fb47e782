import { isList, type Path, valueAt, withValueAt } from '../common/data.js';
import { contentHash } from '../common/hash.js';
import type { BuiltObject, TemplateOptions } from '../kubernetes/built.js';
import { CHECKSUM, type KubeObject } from '../kubernetes/object.js';
import {
  olderTemplates,
  slotOf,
  type Template,
  type TemplateSlot,
  type Templates,
} from '../ledger/record.js';

/** This is not in the table of kinds because that imports the constructs, which import this. */
const RESTARTED_BY_CHECKSUM = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'Job']);

/** The templates that the working ledger and the baseline keep for one tenant. */
export interface TemplateHistory {
  readonly working?: Templates;
  readonly baseline?: Templates;
}

export interface Sealed {
  /** The objects in the order given, followed by the older templates. */
  readonly objects: readonly BuiltObject[];
  /** The templates for the next ledger. */
  readonly templates: Templates;
}

/** Computes every checksum and hashed name, and rewrites the references to those names. */
export function seal(objects: readonly BuiltObject[], history: TemplateHistory = {}): Sealed {
  const byKey = new Map<string, BuiltObject>();
  for (const built of objects) {
    const { kind, metadata } = built.object;
    byKey.set(keyOf(built.folder, metadata.namespace, kind, metadata.name), built);
  }
  const sealer = new Sealer((...identity) => byKey.get(keyOf(...identity)), history);
  const sealed = objects.map((built) => ({ ...built, object: sealer.sealed(built) }));
  return { objects: [...sealed, ...sealer.kept], templates: sealer.templates };
}

/** The templates that `seal` gives if nothing has changed that the working ones were made from. */
export function templatesIfUnchanged({ working = {}, baseline }: TemplateHistory): Templates {
  return Object.fromEntries(
    Object.entries(working).map(([slot, { current }]) => [
      slot,
      slotOf(current, templatesBefore(current, baseline?.[slot])),
    ]),
  );
}

/** Finds an object that another one names. */
export type Finder = (
  folder: string,
  namespace: string | undefined,
  kind: string,
  name: unknown,
) => BuiltObject | undefined;

/** Seals one object, and looks at no others but those that it names. */
export function sealOne(built: BuiltObject, find: Finder): KubeObject {
  return new Sealer(find, {}).sealed(built);
}

/** An object's hash covers the names that it refers to, so this seals those objects first. */
class Sealer {
  readonly templates: Templates = {};
  /** The older templates, as objects to render. */
  readonly kept: BuiltObject[] = [];
  private readonly done = new Map<BuiltObject, KubeObject>();

  constructor(
    private readonly find: Finder,
    private readonly history: TemplateHistory,
  ) {}

  sealed(built: BuiltObject): KubeObject {
    const object = this.done.get(built) ?? this.seal(built);
    this.done.set(built, object);
    return object;
  }

  private seal(built: BuiltObject): KubeObject {
    let { object } = built;
    const referredNames: string[] = [];
    for (const { kind, path, namespace } of built.references ?? []) {
      const referred = this.neighbour(built, kind, valueAt(object, path), namespace);
      if (!referred) continue;
      object = edited(object, path, referred.metadata.name);
      referredNames.push(referred.metadata.name);
    }
    if (RESTARTED_BY_CHECKSUM.has(object.kind)) {
      object = withConfigChecksum(object, (name) => this.neighbour(built, 'ConfigMap', name));
    }
    if (built.template) {
      object = this.keptTemplate({ ...built, object }, built.template, referredNames);
    } else if (built.hashedName) {
      object = withHashedName(object);
    }
    return built.stamped ? withStamp(object) : object;
  }

  /** Another object of the same folder, sealed. */
  private neighbour(
    from: BuiltObject,
    kind: string,
    name: unknown,
    namespace = from.object.metadata.namespace,
  ): KubeObject | undefined {
    const built = this.find(from.folder, namespace, kind, name);
    return built && this.sealed(built);
  }

  /** The template as a ledger holds it if its inputs are unchanged, and otherwise as just built. */
  private keptTemplate(
    built: BuiltObject,
    { slot, inline, inputs: settings }: TemplateOptions,
    referredNames: readonly string[],
  ): KubeObject {
    const { object } = built;
    const inputs = contentHash([settings, referredNames]);
    if (inline) {
      const { apiVersion, kind, metadata } = object;
      const part = edited({ apiVersion, kind, metadata }, inline, valueAt(object, inline));
      const current = this.currentTemplate(slot, { inputs, object: part });
      this.templates[slot] = { current };
      return edited(object, inline, valueAt(current.object, inline));
    }
    const current = this.currentTemplate(slot, { inputs, object: withHashedName(object) });
    const older = templatesBefore(current, this.history.baseline?.[slot]);
    this.templates[slot] = slotOf(current, older);
    for (const each of older) this.kept.push({ ...built, object: revived(each, object) });
    return revived(current, object);
  }

  private currentTemplate(slot: string, fresh: Template): Template {
    const { working, baseline } = this.history;
    const kept = [working?.[slot]?.current, baseline?.[slot]?.current];
    return kept.find((template) => template?.inputs === fresh.inputs) ?? bare(fresh);
  }
}

/**
 * Older templates stay, because an unfinished rollout still makes machines from them. They come
 * from the baseline: if a pull request goes from A to B and then to C, only A ever ran.
 */
function templatesBefore(current: Template, live: TemplateSlot | undefined): Template[] {
  if (!live) return [];
  const { name } = current.object.metadata;
  return [live.current, ...olderTemplates(live)].filter(
    ({ object }) => object.metadata.name !== name,
  );
}

function keyOf(folder: string, namespace: string | undefined, kind: string, name: unknown): string {
  return `${folder} ${namespace} ${kind} ${name}`;
}

/** Of a template's metadata, the ledger keeps only the name. */
function bare({ inputs, object }: Template): Template {
  return { inputs, object: { ...object, metadata: { name: object.metadata.name } } };
}

/** Labels and annotations replace no node, so a kept template takes them from today's settings. */
function revived({ object: kept }: Template, { metadata }: KubeObject): KubeObject {
  return { ...kept, metadata: { ...metadata, name: kept.metadata.name } };
}

function withHashedName(object: KubeObject): KubeObject {
  const { metadata, ...content } = object;
  return { ...object, metadata: { ...metadata, name: `${metadata.name}-${contentHash(content)}` } };
}

/** Pods read most ConfigMaps only as they start, so a change to one must restart them. */
function withConfigChecksum(
  workload: KubeObject,
  findConfigMap: (name: unknown) => KubeObject | undefined,
): KubeObject {
  const mounted = listAt(workload, ['spec', 'template', 'spec', 'volumes'])
    .flatMap((volume) => [volume, ...listAt(volume, ['projected', 'sources'])])
    .flatMap((source) => findConfigMap(valueAt(source, ['configMap', 'name'])) ?? []);
  if (mounted.length === 0) return workload;
  const checksum = contentHash(mounted.map(({ data, binaryData }) => ({ data, binaryData })));
  return edited(workload, ['spec', 'template', 'metadata', 'annotations', CHECKSUM], checksum);
}

function withStamp(object: KubeObject): KubeObject {
  return edited(object, ['metadata', 'annotations', CHECKSUM], contentHash(object.spec));
}

function listAt(data: unknown, path: Path): readonly unknown[] {
  const value = valueAt(data, path);
  return isList(value) ? value : [];
}

/** `withValueAt` for an edit that leaves the object a Kubernetes object. */
function edited(object: KubeObject, path: Path, value: unknown): KubeObject {
  return Object.assign({}, object, withValueAt(object, path, value));
}
