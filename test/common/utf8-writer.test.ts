import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Utf8Writer } from '../../src/common/utf8-writer.js';

test('pieces of any length and script come out as their UTF-8, however often the buffer has to grow', () => {
  const text = fc
    .tuple(fc.string({ unit: fc.constantFrom('a', 'é', '€', '😀') }), fc.constantFrom(1, 5, 40_000))
    .map(([unit, times]) => unit.repeat(times));
  const indent = fc.constantFrom(0, 2, 300_000);
  const comesOutWhole = (pieces) => {
    const bytes = new Utf8Writer().collect((out) => {
      for (const piece of pieces) {
        if (typeof piece === 'string') out.text(piece);
        else out.newLine(piece);
      }
    });
    const texts = pieces.map((piece) =>
      typeof piece === 'string' ? piece : `\n${' '.repeat(piece)}`,
    );
    expect(bytes.equals(Buffer.from(texts.join('')))).toBe(true);
  };
  fc.assert(fc.property(fc.array(fc.oneof(text, indent)), comesOutWhole), { seed: 1, numRuns: 60 });
});

test('text is quoted only if it is printable ASCII without a quote or a backslash', () => {
  const writer = new Utf8Writer();
  for (const code of [...Array(0x200).keys(), 0x2028, 0xd83d, 0xfeff]) {
    const text = `a${String.fromCharCode(code)}b`;
    const isPlain = /^[ -~]+$/.test(text) && !/["\\]/.test(text);

    const written = writer.collect((out) => expect(out.quotedIfPlain(text)).toBe(isPlain));

    expect(written.toString()).toBe(isPlain ? JSON.stringify(text) : '');
  }
});

test('quoted text comes out whole wherever the buffer ends', () => {
  const initialSize = 2 ** 19;
  for (let length = initialSize - 4; length <= initialSize; length++) {
    const text = 'a'.repeat(length);
    const written = new Utf8Writer().collect((out) => {
      out.text('-');
      out.quotedIfPlain(text);
    });
    expect(written.equals(Buffer.from(`-"${text}"`))).toBe(true);
  }
});
