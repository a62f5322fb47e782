#!/usr/bin/env node
const { loadBundle } = require('./bundle.js');
const { tuneV8 } = require('./tuning.js');

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(
    `error[write-failed]: Standard output could not be written: ${error.message}.\n` +
      '  fix: Remove the cause and run the command again.\n',
  );
  process.exitCode = 1;
});
// Without standard error there is nobody left to tell, and the exit code still says how it went.
process.stderr.on('error', () => {});

async function flushed(stream) {
  if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
}

async function run() {
  tuneV8();
  const { main, startThread, programDigest } = loadBundle();
  const exitCode = await main(process.argv.slice(2), {
    cwd: process.cwd(),
    env: process.env,
    startThread,
    programDigest,
    stdout: process.stdout,
    stderr: process.stderr,
    get stdin() {
      return process.stdin;
    },
  });
  await flushed(process.stdout);
  await flushed(process.stderr);
  // Left to end by itself, Node would first wait for V8 to optimise code that will never run again.
  setImmediate(() => process.exit(process.exitCode || exitCode));
}

run();
