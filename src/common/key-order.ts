import type { DataMap } from './data.js';

/** A key, and how it is written. */
interface WrittenKey {
  readonly key: string;
  readonly name: string;
}

/** The keys of a map that has been seen: as they came, and as they are written. */
interface Shape {
  readonly keys: readonly string[];
  readonly ordered: readonly WrittenKey[];
}

/** Some keys are users' or hold a tenant's name, so without limits the shapes would only grow. */
const MOST_SHAPES = 5000;
const MOST_WITH_ONE_LAST_KEY = 64;

/**
 * Makes a function that gives a map's keys, sorted and written. Every tenant's maps have the same
 * few hundred sets of keys, so each set is sorted and written once.
 */
export function keyOrder(
  compare: (a: string, b: string) => number,
  write: (key: string) => string,
) {
  const byLastKey = new Map<string | undefined, readonly Shape[]>();
  let count = 0;

  return (map: DataMap): readonly WrittenKey[] => {
    const keys = Object.keys(map);
    const last = keys[keys.length - 1];
    const candidates = byLastKey.get(last) ?? [];
    for (const shape of candidates) if (areSame(shape.keys, keys)) return shape.ordered;

    const ordered = keys.toSorted(compare).map((key) => ({ key, name: write(key) }));
    if (++count % MOST_SHAPES === 0) byLastKey.clear();
    byLastKey.set(last, [...candidates, { keys, ordered }].slice(-MOST_WITH_ONE_LAST_KEY));
    return ordered;
  };
}

function areSame(one: readonly string[], other: readonly string[]): boolean {
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}
