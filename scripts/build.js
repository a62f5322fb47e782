// Builds the library with its types, and the command line as one file, which starts several times as fast.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { BUNDLE, BYTECODE, loadBundle } from '../bin/bundle.js';
import { tuneV8 } from '../bin/tuning.js';
import { withoutLeadingSpreads } from './spreads.js';

const cliOnly = process.argv.includes('--cli-only');
rmSync(cliOnly ? 'dist/cli' : 'dist', { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ['src/commands/main.ts'],
  outfile: BUNDLE,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  define: { 'import.meta.url': '__filename' },
  // The build for Node reads LOG_TOKENS for each token, and prints it if that is set. This also takes
  // the place of the copy that cdk8s brings.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  banner: { js: '(function (module, require, __filename) {' },
  footer: { js: '})' },
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
});
writeFileSync(BUNDLE, asAscii(withoutLeadingSpreads(readFileSync(BUNDLE, 'utf8'))));
writeFileSync('dist/cli/LICENSES.txt', licencesOf(Object.keys(metafile.inputs)));
await saveBytecode();
if (!cliOnly)
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });

/** esbuild escapes other characters in strings, but not in regular expressions. */
function asAscii(code) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/[\u0080-\uffff]/g, escaped);
}

/** Of the packages that the bundle holds a copy of. */
function licencesOf(inputs) {
  const folders = new Set(
    inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [
      `== ${name} (${license})`,
      ...files.map((file) => readFileSync(join(folder, file), 'utf8')),
    ].join('\n\n');
  });
  return notices.join('\n\n');
}

/** V8 compiles a function when it is first called, so render a tenant before saving. */
async function saveBytecode() {
  tuneV8();
  const { main, script } = loadBundle();
  const cwd = mkdtempSync(join(tmpdir(), 'tenantry-build-'));
  try {
    for (const folder of ['tenants', 'addons']) {
      cpSync(join('examples', folder), join(cwd, folder), { recursive: true });
    }
    writeFileSync(
      join(cwd, 'platform.yaml'),
      readFileSync('examples/platform.yaml', 'utf8').replace('../', ''),
    );
    const nowhere = { write() {} };
    await main(['--base', 'none', 'tenants/acme.yaml'], {
      cwd,
      env: {},
      stdout: nowhere,
      stderr: nowhere,
    });
    writeFileSync(BYTECODE, script.createCachedData());
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
