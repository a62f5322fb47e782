import { variedFleet } from './varied-fleet.js';

const POOLS = [
  { name: 'more-endpoints', use: ['endpoint'], cidr: '10.90.0.0/23' },
  { name: 'more-services', use: ['loadBalancer'], cidr: '10.92.0.0/16' },
];

/** Some varied tenants, and after them this many plain ones: z0, z1 and so on. */
export function largeFleet(plain) {
  const fleet = variedFleet('flux', ['vsphere', 'proxmox']);
  const platform = fleet.readYaml('platform.yaml');
  platform.spec.gitops.partitions = 4;
  platform.spec.pools.push(...POOLS);
  fleet.write('platform.yaml', JSON.stringify(platform));
  for (let index = 0; index < plain; index++) fleet.setTenant(`z${index}`);
  return fleet;
}
