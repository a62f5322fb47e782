import { createHash } from 'node:crypto';
import { compareText } from './collections.js';
import { isList, isMap } from './data.js';
import { keyOrder } from './key-order.js';

/** How many characters a content hash adds to a name, after a dash. */
export const HASH_LENGTH = 10;

const orderedKeys = keyOrder(compareText, JSON.stringify);

/**
 * Names of live objects are made from this, so neither the encoding nor the length may ever change.
 */
export function contentHash(value: unknown): string {
  return createHash('sha256').update(canonicalJson(value)).digest('hex').slice(0, HASH_LENGTH);
}

/** JSON with sorted keys and no undefined members: equal data gives equal text. */
export function canonicalJson(value: unknown): string {
  if (isList(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isMap(value)) return JSON.stringify(value ?? null);
  let members = '';
  for (const { key, name } of orderedKeys(value)) {
    if (value[key] !== undefined)
      members += `${members && ','}${name}:${canonicalJson(value[key])}`;
  }
  return `{${members}}`;
}

export function isSameData(one: unknown, other: unknown): boolean {
  return canonicalJson(one) === canonicalJson(other);
}
