import { compareText } from './collections.js';
import { type DataMap, isList, isMap } from './data.js';
import { keyOrder } from './key-order.js';
import { Utf8Writer } from './utf8-writer.js';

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
  return scratch.collect((out) => writeYaml(out, data)).toString();
}

export function writeYaml(out: Utf8Writer, data: object): void {
  if (!writeBlock(out, data, 0, false)) writeInline(out, data, 0);
  out.newLine(0);
}

const scratch = new Utf8Writer();

const orderedKeys = keyOrder(compareKeys, (key) => (BARE.test(key) ? key : doubleQuoted(key)));

/**
 * Writes a list or map over several lines, the first of which is a new one if `below` is set. Gives
 * false, having written nothing, for a value that `writeInline` must write.
 */
function writeBlock(out: Utf8Writer, value: unknown, indent: number, below: boolean): boolean {
  if (typeof value !== 'object') return false;
  const start = out.length;
  if (isList(value)) writeList(out, value, indent, below);
  else if (isMap(value)) writeMap(out, value, indent, below);
  return out.length > start;
}

function writeMap(out: Utf8Writer, map: DataMap, indent: number, below: boolean): void {
  const start = out.length;
  for (const { key, name } of orderedKeys(map)) {
    const value = map[key];
    if (value === undefined) continue;
    if (below || out.length > start) out.newLine(indent);
    out.text(name.length > LONGEST_SIMPLE_KEY ? `? ${name}\n${' '.repeat(indent)}` : name);
    out.text(':');
    if (writeBlock(out, value, indent + 2, true)) continue;
    out.text(' ');
    writeInline(out, value, indent + 2);
  }
}

function writeList(
  out: Utf8Writer,
  list: readonly unknown[],
  indent: number,
  below: boolean,
): void {
  const start = out.length;
  for (const item of list) {
    if (below || out.length > start) out.newLine(indent);
    out.text('- ');
    if (!writeBlock(out, item, indent + 2, false)) writeInline(out, item, indent + 2);
  }
}

function writeInline(out: Utf8Writer, value: unknown, indent: number): void {
  if (typeof value !== 'string') out.text(nonString(value));
  else if (BARE.test(value)) out.text(value);
  else if (!out.quotedIfPlain(value)) {
    out.text(fitsLiteral(value) ? literal(value, indent) : doubleQuoted(value));
  }
}

function nonString(value: unknown): string {
  // YAML 1.1 takes an exponent for a number only after a decimal point.
  if (typeof value === 'number') return String(value).replace(/^(-?\d+)e/, '$1.0e');
  if (typeof value === 'boolean') return String(value);
  if (isList(value)) return '[]';
  return isMap(value) ? '{}' : 'null';
}

function fitsLiteral(text: string): boolean {
  return text.includes('\n') && LITERAL.test(text) && !UNFIT_FOR_LITERAL.test(text);
}

function literal(text: string, indent: number): string {
  const endsInNewline = text.endsWith('\n');
  const header = endsInNewline ? '|' : '|-';
  const body = endsInNewline ? text.slice(0, -1) : text;
  return `${header}\n${body.replace(/^(?=.)/gm, ' '.repeat(indent))}`;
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
