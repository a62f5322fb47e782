// Runs the command line as bin/render.js does, without one of `threads`, `bytecode` and `cache`.
import { loadBundle } from '../bin/bundle.js';
import { tuneV8 } from '../bin/tuning.js';

const [fastPath, ...args] = process.argv.slice(2);
tuneV8();
const bundle = loadBundle({ usesBytecode: fastPath !== 'bytecode' });
const { env, stdout, stderr } = process;
const exitCode = await bundle.main(args, {
  cwd: process.cwd(),
  env,
  stdout,
  stderr,
  startThread: fastPath === 'threads' ? undefined : bundle.startThread,
  programDigest: fastPath === 'cache' ? undefined : bundle.programDigest,
});
process.exit(exitCode);
