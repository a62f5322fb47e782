/** Up to this length, copying characters in a loop is quicker than a call into Node. */
const SHORT = 48;
const MOST_BYTES_PER_CHARACTER = 3;
const LAST_ASCII = 0x7f;
const NEWLINE = 0x0a;
const SPACE = 0x20;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const TILDE = 0x7e;

/**
 * Collects many small pieces of text as UTF-8. Joining them as strings would make a third of all
 * that a render gives the garbage collector to do.
 */
export class Utf8Writer {
  private buffer = Buffer.allocUnsafeSlow(2 ** 19);
  /** How many bytes have been written. */
  length = 0;

  /** What `write` writes. The bytes are good until the next call, which uses the same memory. */
  collect(write: (writer: this) => void): Buffer {
    this.length = 0;
    write(this);
    return this.buffer.subarray(0, this.length);
  }

  text(text: string): void {
    const { length } = text;
    if (length * MOST_BYTES_PER_CHARACTER > this.buffer.length - this.length) this.grow(length);
    const { buffer, length: end } = this;
    let copied = 0;
    for (; length <= SHORT && copied < length; copied++) {
      const code = text.charCodeAt(copied);
      if (code > LAST_ASCII) break;
      buffer[end + copied] = code;
    }
    this.length += copied === length ? length : buffer.write(text, end);
  }

  /** Gives false, having written nothing, unless this is ASCII that needs no escape in JSON or YAML. */
  quotedIfPlain(text: string): boolean {
    const { length } = text;
    if (length + 2 > this.buffer.length - this.length) this.grow(length + 2);
    const { buffer } = this;
    let end = this.length;
    buffer[end++] = QUOTE;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH) return false;
      buffer[end++] = code;
    }
    buffer[end++] = QUOTE;
    this.length = end;
    return true;
  }

  /** Ends the line, and starts the next with this many spaces. */
  newLine(indent: number): void {
    if (indent >= this.buffer.length - this.length) this.grow(indent + 1);
    const { buffer, length: end } = this;
    buffer[end] = NEWLINE;
    for (let column = 1; column <= indent; column++) buffer[end + column] = SPACE;
    this.length += indent + 1;
  }

  private grow(characters: number): void {
    const larger = Buffer.allocUnsafeSlow(2 * this.length + characters * MOST_BYTES_PER_CHARACTER);
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
  }
}
