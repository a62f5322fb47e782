import { ApiObject, App, JsonPatch } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { plainCopy } from '../common/data.js';
import type { BuiltObject, Folder, ManifestOptions } from '../kubernetes/built.js';
import type { KubeObject } from '../kubernetes/object.js';
import { type Finder, sealOne } from './seal.js';

/** The root of a render's constructs. It is never synthesised, so it needs no `ApiObject`. */
export class RenderApp extends App {
  get objects(): BuiltObject[] {
    return this.node
      .findAll()
      .flatMap((node) => (node instanceof Component ? node.builtObjects : []));
  }
}

/** The objects of one output file, `<folder>/<name>.yaml`. */
export class Component extends Construct {
  /** The objects as their constructs made them, before patches and sealing. */
  readonly builtObjects: BuiltObject[] = [];

  constructor(
    scope: Construct,
    readonly folder: Folder,
    readonly name: string,
  ) {
    super(scope, `${folder}.${name}`);
  }

  add(object: KubeObject, options: ManifestOptions = {}): Manifest {
    const manifest = new Manifest(this, object, options);
    this.builtObjects.push(manifest.built);
    return manifest;
  }

  /** `add` for our own constructs. In a render it makes no `ApiObject`, which is much quicker. */
  include(object: KubeObject, options: ManifestOptions = {}): void {
    if (this.node.root instanceof RenderApp) {
      this.builtObjects.push(builtObject(this, object, options));
    } else {
      this.add(object, options);
    }
  }

  addAll(objects: Iterable<KubeObject>): void {
    for (const object of objects) this.include(object);
  }
}

/**
 * An `ApiObject` that keeps its data away from cdk8s's sanitiser, which drops `null` and throws on
 * a map with the key `constructor` (cdk8s-team/cdk8s-core, src/_util.ts). Helm values can hold
 * either.
 */
export class Manifest extends ApiObject {
  private readonly jsonPatches: JsonPatch[] = [];
  private readonly source: KubeObject;

  constructor(
    readonly component: Component,
    object: KubeObject,
    readonly options: ManifestOptions,
  ) {
    const { apiVersion, kind, metadata } = object;
    // The index keeps two objects of one name from clashing here.
    const index = component.node.children.length;
    const id = [kind, metadata.namespace ?? '', metadata.name, index].join('.');
    super(component, id, { apiVersion, kind, metadata: { name: metadata.name } });
    this.source = object;
    if (options.hashedName || options.template) {
      // The hash follows the app's later changes. `ApiObject` declares the name as a plain field.
      Object.defineProperty(this, 'name', { get: () => this.toJson().metadata.name });
    }
  }

  /** The object as its construct made it, before patches and sealing. */
  get built(): BuiltObject {
    return builtObject(this.component, this.source, this.options);
  }

  override addJsonPatch(...patches: JsonPatch[]): void {
    this.jsonPatches.push(...patches);
  }

  /** Only a user's cdk8s app calls this; `render` seals a whole tenant at once. */
  override toJson(): KubeObject {
    return sealOne(this.customised(), (...identity) => this.neighbour(...identity));
  }

  /** A hashed name depends on the objects that this one refers to, as the app has changed them. */
  private neighbour(
    ...[folder, namespace, kind, name]: Parameters<Finder>
  ): BuiltObject | undefined {
    return manifestsIn(this.chart)
      .filter((other) => other.component.folder === folder && other.kind === kind)
      .filter((other) => other.source.metadata.name === name || other.jsonPatches.length > 0)
      .map((other) => other.customised())
      .find(
        ({ object: { metadata } }) => metadata.namespace === namespace && metadata.name === name,
      );
  }

  /** The object with what a cdk8s app has added: labels, annotations and JSON patches. */
  private customised(): BuiltObject {
    const { labels, annotations, namespace: _chartNamespace, ...others } = this.metadata.toJson();
    const own = this.source.metadata;
    const metadata = {
      ...own,
      ...others,
      ...(labels && { labels: { ...own.labels, ...labels } }),
      ...(annotations && { annotations: { ...own.annotations, ...annotations } }),
    };
    const copy = plainCopy({ ...this.source, metadata });
    return { ...this.built, object: JsonPatch.apply(copy, ...this.jsonPatches) };
  }
}

function builtObject(
  component: Component,
  object: KubeObject,
  options: ManifestOptions,
): BuiltObject {
  return { ...options, folder: component.folder, component: component.name, object };
}

function manifestsIn(scope: IConstruct): Manifest[] {
  // `instanceof Manifest` would match every ApiObject, because that class overrides the operator
  // (cdk8s-team/cdk8s-core, src/api-object.ts).
  return scope.node.findAll().filter((node): node is Manifest => node.constructor === Manifest);
}
