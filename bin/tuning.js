const { setFlagsFromString } = require('node:v8');

/** V8 refuses bytecode that was saved under other flags, that of Node's own modules included. */
const LOADED_FIRST = ['child_process', 'crypto', 'net', 'os', 'tty', 'worker_threads', 'zlib'];

/**
 * Node 20 is set for programs that run for hours. In a render, its optimiser takes a core from the
 * work, and its heap starts too small. Later versions gain little, and have other flags.
 */
function tuneV8() {
  if (!process.versions.node.startsWith('20.')) return;
  for (const name of LOADED_FIRST) require(`node:${name}`);
  setFlagsFromString('--interrupt-budget=200000');
  setFlagsFromString('--max-inlined-bytecode-size=30');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  setFlagsFromString('--semi-space-growth-factor=16');
}

module.exports = { tuneV8 };
