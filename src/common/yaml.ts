import { compareText } from './collections.js';
import { type DataMap, isList, isMap } from './data.js';
import { keyOrder } from './key-order.js';

// We have our own emitter for two reasons. Kubernetes reads YAML 1.1, in which a bare `yes` is a
// boolean (kubernetes-sigs/yaml, yaml.go), so we leave a string bare only when no parser could take
// it for anything else. And a general emitter would take three quarters of a render's time.

/** These keys come first in a map, in this order. The rest follow alphabetically. */
const LEADING_KEYS = new Map(
  ['format', 'apiVersion', 'kind', 'name', 'namespace', 'metadata'].map((key, rank) => [key, rank]),
);
/** Words that some parser reads as a boolean, a null or a number. */
const KEYWORD = /y|n|yes|no|on|off|true|false|null|e[-+]?\d+/;
/** Text that needs no quotes: a name, path, URL or flag that is not a keyword. */
const BARE = new RegExp(
  `^(?!(?:${KEYWORD.source})$)(?:[a-z/]|--[a-z])[\\w./@=+,*$()-]*(?::[\\w/][\\w./@=+,*$()-]*)*$`,
  'i',
);
/** Text that may be written as a `|` block, unless it has white space that an editor might trim. */
const LITERAL = /^[!-~][ -~\n]*$/;
const UNFIT_FOR_LITERAL = / \n| $|\n\n$/;
// JSON leaves these characters as they are, but YAML forbids them or reads them as line breaks.
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
// Parsers look only 1,024 characters ahead for the colon after a key.
const LONGEST_SIMPLE_KEY = 1000;

/**
 * One YAML document. Keys are sorted, undefined members are left out, and nothing is folded or
 * aliased.
 */
export function toYaml(data: object): string {
  const text = isList(data) ? list(data, '') : map({ ...data }, '');
  return `${text || inline(data, '')}\n`;
}

const orderedKeys = keyOrder(compareKeys, (key) => (BARE.test(key) ? key : doubleQuoted(key)));

/** A map whose first line starts at the cursor; empty if it has no members. */
function map(data: DataMap, indent: string): string {
  let text = '';
  const inner = `${indent}  `;
  for (const { key, name } of orderedKeys(data)) {
    const value = data[key];
    if (value === undefined) continue;
    if (text) text += `\n${indent}`;
    text += name.length > LONGEST_SIMPLE_KEY ? `? ${name}\n${indent}:` : `${name}:`;
    const nested = block(value, inner);
    text += nested ? `\n${inner}${nested}` : ` ${inline(value, inner)}`;
  }
  return text;
}

function list(items: readonly unknown[], indent: string): string {
  const inner = `${indent}  `;
  let text = '';
  for (const item of items) {
    if (text) text += `\n${indent}`;
    text += `- ${block(item, inner) || inline(item, inner)}`;
  }
  return text;
}

/** A list or map over several lines. The text is empty for a value that `inline` must write. */
function block(value: unknown, indent: string): string {
  if (isList(value)) return list(value, indent);
  return isMap(value) ? map(value, indent) : '';
}

function inline(value: unknown, indent: string): string {
  if (typeof value === 'string') {
    if (BARE.test(value)) return value;
    return fitsLiteral(value) ? literal(value, indent) : doubleQuoted(value);
  }
  // YAML 1.1 takes an exponent for a number only after a decimal point.
  if (typeof value === 'number') return String(value).replace(/^(-?\d+)e/, '$1.0e');
  if (typeof value === 'boolean') return String(value);
  if (isList(value)) return '[]';
  return isMap(value) ? '{}' : 'null';
}

function fitsLiteral(text: string): boolean {
  return text.includes('\n') && LITERAL.test(text) && !UNFIT_FOR_LITERAL.test(text);
}

function literal(text: string, indent: string): string {
  const endsInNewline = text.endsWith('\n');
  const header = endsInNewline ? '|' : '|-';
  const body = endsInNewline ? text.slice(0, -1) : text;
  return `${header}\n${body.replace(/^(?=.)/gm, indent)}`;
}

function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function compareKeys(a: string, b: string): number {
  return rankOf(a) - rankOf(b) || compareText(a, b);
}

function rankOf(key: string): number {
  return LEADING_KEYS.get(key) ?? LEADING_KEYS.size;
}
