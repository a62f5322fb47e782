import { createHash } from 'node:crypto';
import { compareText } from './collections.js';
import { isList, isMap } from './data.js';
import { keyOrder } from './key-order.js';

/** How many characters a content hash adds to a name, after a dash. */
export const HASH_LENGTH = 10;

const orderedKeys = keyOrder(compareText, (key) => `${JSON.stringify(key)}:`);
/** Printable ASCII without `"` and `\`. */
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

/**
 * Names of live objects are made from this, so neither the encoding nor the length may ever change.
 */
export function contentHash(value: unknown): string {
  return createHash('sha256').update(canonicalJson(value)).digest('hex').slice(0, HASH_LENGTH);
}

/** JSON with sorted keys and no undefined members: equal data gives equal text. */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string' && NEEDS_NO_ESCAPE.test(value)) return `"${value}"`;
  if (isList(value)) {
    let items = '';
    for (const item of value) items += (items && ',') + canonicalJson(item);
    return `[${items}]`;
  }
  if (!isMap(value)) return JSON.stringify(value ?? null);
  let members = '';
  for (const { key, name } of orderedKeys(value)) {
    const member = value[key];
    if (member !== undefined) members += (members && ',') + name + canonicalJson(member);
  }
  return `{${members}}`;
}

export function isSameData(one: unknown, other: unknown): boolean {
  return canonicalJson(one) === canonicalJson(other);
}
