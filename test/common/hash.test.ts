import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentHash } from '../../src/common/hash.js';
import { anyData } from '../support/strings.js';

/** The encoding that live objects' names were made with, in its plainest form. */
function sortedJson(data) {
  if (Array.isArray(data)) return `[${data.map(sortedJson)}]`;
  if (typeof data !== 'object' || data === null) return JSON.stringify(data ?? null);
  const keys = Object.keys(data).filter((key) => data[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${sortedJson(data[key])}`)}}`;
}

test('a content hash is the start of the SHA-256 of JSON with sorted keys', () => {
  const isAsReleased = (data) => {
    const wrapped = { data, absent: undefined, list: [undefined, data] };
    const digest = createHash('sha256').update(sortedJson(wrapped)).digest('hex');
    expect(contentHash(wrapped)).toBe(digest.slice(0, 10));
  };
  fc.assert(fc.property(anyData, isAsReleased), { seed: 1, numRuns: 500 });
});
