import { partitionOf } from '../../src/renderers/layout.js';
import { tenantName } from '../fleet.js';

const PROJECTED_TENANTS = 10_000;
/** The fewest that docs/scale.md allows for that many. */
const PROJECTED_PARTITIONS = { flux: 256, argocd: 64 };
const PARTITION = 'tenantry-partition-';

function tenantsByPartition(size, count) {
  const tenants = new Map();
  for (let index = 0; index < size; index++) {
    const partition = partitionOf(tenantName(index), count);
    tenants.set(partition, (tenants.get(partition) ?? 0) + 1);
  }
  return tenants;
}

/**
 * The largest object now, and the largest at 10,000 tenants. Each is scaled whole by what it lists,
 * tenants or partitions, which overstates it a little.
 */
export function largestObjects(objects, engine, size, partitions) {
  const count = PROJECTED_PARTITIONS[engine];
  const fullest = Math.max(...tenantsByPartition(PROJECTED_TENANTS, count).values());
  const largestOf = (list) => list.toSorted((a, b) => b.bytes - a.bytes)[0];
  // The largest partition says most about the size of a tenant's part.
  const telling = largestOf(objects.filter(({ name }) => name.startsWith(PARTITION)));
  const growthOf = (object) => {
    const { name } = object;
    if (!partitions) return name === 'tenantry' ? PROJECTED_TENANTS / size : 1;
    if (name === 'tenantry' || name === 'tenantry-partitions') return count / partitions;
    if (object !== telling) return 1;
    return fullest / tenantsByPartition(size, partitions).get(name.slice(PARTITION.length));
  };
  const largest = (list) => {
    const { kind, name, bytes } = largestOf(list);
    return `${Math.round(bytes / 1024)} KiB (${kind} ${name})`;
  };
  const projected = objects.map((object) => ({
    ...object,
    bytes: object.bytes * growthOf(object),
  }));
  return { now: largest(objects), projected: largest(projected) };
}
