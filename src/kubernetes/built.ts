import type { Path } from '../common/data.js';
import type { SecretRef } from '../config/schema/secret-ref.js';
import type { LayerName, Target } from './layers.js';
import type { KubeObject } from './object.js';

/** What an addon of plain manifests has beside a tenant's layers: its objects, and its wait. */
export type AddonFolder = `addon.${string}` | `after.${string}`;

/** One of a tenant's folders, or one of those beside tenants/. */
export type Folder = LayerName | AddonFolder | 'sync' | 'platform' | `hosts/${string}`;

/** What a build ends in: a plain object, where it goes, and what its construct asked for. */
export interface BuiltObject extends ManifestOptions {
  readonly folder: Folder;
  /** The name of its file, without `.yaml`. */
  readonly component: string;
  readonly object: KubeObject;
  /** For a tenant that has been moved: the number in the names of its folders on the host. */
  readonly placement?: number;
  /** For one of the platform's sync objects: the partition whose folder it is written to. */
  readonly partition?: string;
}

/**
 * What a construct can ask for when it adds an object. Sealing is the last step of a build: it
 * computes the names and checksums that depend on an object's final content.
 */
export interface ManifestOptions extends DeliveryHints {
  /** Sealing appends a hash of the content to the name. It suits a Job, which cannot be edited. */
  readonly hashedName?: boolean;
  /**
   * Sealing annotates the object with a checksum of its spec. Where webhooks or controllers rewrite
   * a spec, only this stamp tells `render status` that the one in Git has arrived.
   */
  readonly stamped?: boolean;
  readonly template?: TemplateOptions;
  readonly references?: readonly HashedReference[];
}

/**
 * Marks an object whose change replaces nodes. It gets a hashed name, and the ledger keeps it and
 * reuses it until its inputs change. That is why upgrading Tenantry replaces no node.
 */
export interface TemplateOptions {
  /** The key under which the ledger keeps it. */
  readonly slot: string;
  /**
   * Every setting that feeds the object, and nothing that a new release could alter: no built-in
   * default, and nothing that our own code makes.
   */
  readonly inputs: unknown;
  /**
   * Set this if only the value at one path replaces nodes. The object then keeps its name, and the
   * ledger keeps only that value.
   */
  readonly inline?: Path;
}

/** A field that names another object of the same folder. Sealing adds that object's hash to it. */
export interface HashedReference {
  readonly kind: string;
  readonly path: Path;
  /** Default: the namespace of the object that has the field. */
  readonly namespace?: string;
}

/**
 * What the GitOps tool must know of an object. The engines for Flux and Argo CD each turn this into
 * their own annotations and objects.
 */
export interface DeliveryHints {
  /** The tool never prunes the object, until the tenant is retired. */
  readonly guarded?: boolean;
  /** Others may depend on the object, so it stays guarded through a retirement. */
  readonly adopted?: boolean;
  /** JSON pointers to the fields that a controller takes over once the object exists. */
  readonly ceded?: readonly string[];
  /**
   * The object is part of a check, in a layer that gates another. The check must pass before the
   * gated layer loses any object.
   */
  readonly precondition?: boolean;
  readonly secrets?: readonly SecretUse[];
}

/** A Secret that a user named. It is fetched from the secret store, or listed as one to create. */
export interface SecretUse {
  readonly ref: SecretRef;
  /** The keys that it must have. The list is empty if any will do. */
  readonly keys: readonly string[];
  /** Default: the namespace of the object that uses it. */
  readonly namespace?: string;
  /** Default: the target of that object's layer. */
  readonly target?: Target;
  /** Default: `Opaque`. */
  readonly type?: string;
  readonly labels?: Readonly<Record<string, string>>;
  /** Further keys, whose values are known and not secret. */
  readonly fixed?: Readonly<Record<string, string>>;
}

/** One Secret in one namespace of one cluster, with all that its users ask of it. */
export interface SecretNeed extends SecretUse {
  readonly namespace: string;
  /** This is `host` only for one of the platform's hosts, which the next field then names. */
  readonly target: Target;
  readonly host?: string;
}

/** How a diagnostic names the file of an object. */
export function fileNameOf({ folder, component }: BuiltObject): string {
  return `${folder}/${component}.yaml`;
}
