import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { PROJECT } from './fleet.js';

export const BIN = join(PROJECT, 'bin/render.js');

/** Runs the built program as a process of its own. */
export function spawnRender(cwd, args = [], { env = {}, nodeArgs = [], program = BIN } = {}) {
  const child = spawn(process.execPath, [...nodeArgs, program, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  let stdout = '';
  let stderr = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  child.stderr.on('data', (chunk) => (stderr += chunk));
  return new Promise<{ code; signal; stdout; stderr }>((resolve) => {
    child.on('close', (code, signal) => resolve({ code, signal, stdout, stderr }));
  });
}
