import { toYaml } from '../common/yaml.js';

/** A quoted or bare key, a colon, and the value if it is on the same line. */
const ENTRY = /^("(?:[^"\\]|\\.)*"|[^\s"]+?):(?: (.*))?$/;

/**
 * Reads what `toYaml` wrote, many times as fast as a YAML parser. That matters because every render
 * reads the record of each of its tenants.
 *
 * The reader checks nothing as it goes. Instead, the result counts only if writing it again gives
 * the very same text.
 */
export function readOwnYaml(text: string): object | undefined {
  try {
    const data = new Reader(text.split('\n')).block(0);
    return toYaml(data) === text ? data : undefined;
  } catch {
    return undefined;
  }
}

class Reader {
  private next = 0;

  constructor(private readonly lines: readonly string[]) {}

  /** The map or list that starts at `column` of the next line. */
  block(column: number): object {
    if (this.rest(column).startsWith('- ')) {
      return this.members(column, () => this.item(column + 2));
    }
    return Object.fromEntries(this.members(column, () => this.entry(column)));
  }

  /** Reads one member, and then more for as long as lines start at `column`. */
  private members<T>(column: number, read: () => T): T[] {
    const members = [read()];
    while (this.indent() === column) members.push(read());
    return members;
  }

  private item(column: number): unknown {
    const rest = this.rest(column);
    return rest.startsWith('- ') || ENTRY.test(rest)
      ? this.block(column)
      : this.scalar(rest, column);
  }

  private entry(column: number): [string, unknown] {
    const [, key = '', value] = ENTRY.exec(this.rest(column)) ?? [];
    const name = key.startsWith('"') ? JSON.parse(key) : key;
    if (value !== undefined) return [name, this.scalar(value, column + 2)];
    this.next++;
    return [name, this.indent() > column ? this.block(column + 2) : null];
  }

  private scalar(text: string, column: number): unknown {
    this.next++;
    if (/^(?:["[{\d]|-\d|(?:true|false|null)$)/.test(text)) return JSON.parse(text);
    if (!text.startsWith('|')) return text;
    const body: string[] = [];
    while (this.indent() >= column || this.isAtBlankLine()) {
      body.push(this.rest(column));
      this.next++;
    }
    return body.join('\n') + (text === '|' ? '\n' : '');
  }

  private rest(column: number): string {
    return this.lines[this.next]?.slice(column) ?? '';
  }

  /** The empty text after the file's last newline is not a line. */
  private isAtBlankLine(): boolean {
    return this.lines[this.next] === '' && this.next < this.lines.length - 1;
  }

  /** The indentation of the next line, or -1 if that is empty. */
  private indent(): number {
    return this.lines[this.next]?.search(/[^ ]/) ?? -1;
  }
}
