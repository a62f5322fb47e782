const { createHash } = require('node:crypto');
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');
const { Worker } = require('node:worker_threads');

const BUNDLE = join(__dirname, '../dist/cli/main.cjs');
const BYTECODE = `${BUNDLE}.bytecode`;

/**
 * Loads the command line with the bytecode that the build saved, which takes a third off a small render.
 * V8 ignores bytecode from another version of Node, and compiles as usual.
 */
function loadBundle({ usesBytecode = true } = {}) {
  const cachedData = usesBytecode && existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined;
  // The build makes the bundle one function, and all of it ASCII, which needs no decoding.
  const source = readFileSync(BUNDLE, 'latin1');
  const script = new Script(source, { filename: BUNDLE, cachedData });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, require, BUNDLE);
  // This is of the code that runs. An upgrade may since have replaced the file.
  const programDigest = () => createHash('sha256').update(source, 'latin1').digest('hex');
  const startThread = () =>
    new Worker(join(__dirname, 'thread.js'), { workerData: programDigest() });
  return { ...loaded.exports, script, programDigest, startThread };
}

module.exports = { BUNDLE, BYTECODE, loadBundle };
