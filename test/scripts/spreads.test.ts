import { expect, test } from 'vitest';
import { withoutLeadingSpreads } from '../../scripts/spreads.js';

const run = (code) => new Function(`return ${code}`)();

test.each([
  '({ ...{ b: 1, a: 2 }, b: 3 })',
  '({ ...undefined })',
  '({ é: "😀", inner: { ...{ ...{ a: 1 } }, c: [...[1, 2]] } })',
  `({ ...JSON.parse('{"__proto__": {"polluted": true}}') })`,
  '(({ ...rest }) => ({ ...rest }))({ a: "{ ...text }" })',
])('the bundle keeps the meaning of %s', (code) => {
  const rewritten = withoutLeadingSpreads(code);

  expect(rewritten).not.toBe(code);
  expect(JSON.stringify(run(rewritten))).toBe(JSON.stringify(run(code)));
  expect(Object.getPrototypeOf(run(rewritten))).toBe(Object.prototype);
});
