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
