import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const GITOPS = { url: 'https://git.example.com/platform/fleet.git' };

export function writePlatform(root, gitops = GITOPS) {
  const text = `apiVersion: tenantry.dev/v1alpha1
kind: Platform
metadata:
  name: bench
spec:
  gitops: ${JSON.stringify(gitops)}
  # The real controllers read this, and must not go to the charts' own repositories.
  charts: { mirror: { url: "oci://127.0.0.1:1/charts" } }
  pools:
    - { name: endpoints, use: [endpoint], cidr: 10.0.0.0/16 }
    - { name: services, use: [loadBalancer], cidr: 10.4.0.0/14 }
  providers:
    - { name: virt, type: kubevirt, network: default/tenants, storageClass: fast }
  defaults:
    provider: virt
`;
  writeFileSync(join(root, 'platform.yaml'), text);
}

export const tenantName = (index) => `bench-${String(index).padStart(5, '0')}`;
export const tenantFile = (index) => `tenants/${tenantName(index)}.yaml`;

export function writeTenant(
  root,
  index,
  { image = 'ubuntu-2404', replicas = 2 + (index % 5) } = {},
) {
  const text = `apiVersion: tenantry.dev/v1alpha1
kind: Tenant
metadata:
  name: ${tenantName(index)}
spec:
  version: v1.34.3
  workers:
    - name: general
      replicas: ${replicas}
      machine:
        cpu: 4
        memory: 16Gi
        disk: 100Gi
        image: registry.example.com/nodes/${image}:{version}
`;
  writeFileSync(join(root, tenantFile(index)), text);
}

/** A repository with the inputs of `size` plain tenants, and nothing rendered. */
export function writeFleet(root, size, gitops) {
  mkdirSync(join(root, 'tenants'), { recursive: true });
  writePlatform(root, gitops);
  for (let index = 0; index < size; index++) writeTenant(root, index);
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: root });
  return root;
}

/** A machine may drop idle files from memory. The first command to need them would then time the disk. */
export function readEveryFile(root) {
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) readFileSync(join(entry.parentPath, entry.name));
  }
}

export function commit(root) {
  const settings = ['user.name=Bench', 'user.email=bench@example.com', 'gc.auto=0'].flatMap(
    (setting) => ['-c', setting],
  );
  for (const args of [
    ['add', '--all'],
    ['commit', '--quiet', '--message=Render'],
    ['repack', '-adq'],
  ]) {
    execFileSync('git', [...settings, ...args], { cwd: root });
  }
}
