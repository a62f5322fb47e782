import { createHash } from 'node:crypto';
import { compareText } from './collections.js';
import { type DataMap, isList, isMap } from './data.js';
import { keyOrder } from './key-order.js';
import { Utf8Writer } from './utf8-writer.js';

/** How many characters a content hash adds to a name, after a dash. */
export const HASH_LENGTH = 10;

const orderedKeys = keyOrder(compareText, (key) => `${JSON.stringify(key)}:`);
const scratch = new Utf8Writer();

/**
 * Names of live objects are made from this, so neither the encoding nor the length may ever change.
 */
export function contentHash(value: unknown): string {
  return createHash('sha256').update(canonicalBytes(value)).digest('hex').slice(0, HASH_LENGTH);
}

/** The whole SHA-256, in base64. It is in no name and no ledger. */
export function digestOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('base64');
}

/** JSON with sorted keys and no undefined members: equal data gives equal text. */
export function canonicalJson(value: unknown): string {
  return canonicalBytes(value).toString();
}

function canonicalBytes(value: unknown): Buffer {
  return scratch.collect((out) => writeJson(out, value));
}

function writeJson(out: Utf8Writer, value: unknown): void {
  if (typeof value === 'string' && out.quotedIfPlain(value)) return;
  if (isList(value)) writeList(out, value);
  else if (isMap(value)) writeMap(out, value);
  // A provider's own settings may hold a function, for which JSON has no text.
  else out.text(String(JSON.stringify(value ?? null)));
}

function writeList(out: Utf8Writer, list: readonly unknown[]): void {
  out.text('[');
  const start = out.length;
  for (const item of list) {
    if (out.length > start) out.text(',');
    writeJson(out, item);
  }
  out.text(']');
}

function writeMap(out: Utf8Writer, map: DataMap): void {
  out.text('{');
  const start = out.length;
  for (const { key, name } of orderedKeys(map)) {
    const value = map[key];
    if (value === undefined) continue;
    if (out.length > start) out.text(',');
    out.text(name);
    writeJson(out, value);
  }
  out.text('}');
}

export function isSameData(one: unknown, other: unknown): boolean {
  return canonicalJson(one) === canonicalJson(other);
}
