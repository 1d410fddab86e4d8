// Builds dist/: the full CLI (split, so that a command loads only what it uses) and the two bundles that wired repos commit.
import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { build } from 'esbuild';
import { buildChunks, chunksBehind } from './chunks.mjs';
import { compileSchemas } from './compile-schemas.mjs';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// The build id is a hash of the two bundles, which hold it; they are hashed with this in its place (see wiring/bundles.ts).
const BLANK_ID = '@'.repeat(16);

// js-yaml is gray-matter's default engine, which our wrapper replaces; the devtools are a debugging aid of ink.
// secretlint's profiler is always on, and its time grows with the square of the files scanned.
const dropUnused = {
  name: 'drop-unused',
  setup(plugin) {
    plugin.onResolve({ filter: /^(js-yaml|react-devtools-core|@secretlint\/profiler)$/ }, ({ path }) => ({
      path,
      namespace: 'unused',
    }));
    plugin.onLoad({ filter: /.*/, namespace: 'unused' }, () => ({
      contents:
        'const unused = () => {}; module.exports = { safeLoad: unused, safeDump: unused, secretLintProfiler: { mark: unused } };',
    }));
  },
};

// ESLint must neither report on a bundle nor fix it. It deletes a disable comment that silences nothing, so the first
// line turns on a rule that is sure to fire.
const BANNER = `/* eslint max-lines: [2, 1] */
/* eslint-disable */
// Valox ${version} (MIT). Generated: \`valox sync\` rewrites this file.`;

const options = (identity, define) => ({
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'], // jsonc-parser's `main` builds, then crashes when run.
  minify: true,
  legalComments: 'none',
  logLevel: 'warning',
  plugins: [dropUnused],
  define: { VALOX_BUILD: JSON.stringify({ version, ...identity }), 'process.env.NODE_ENV': '"production"', ...define },
});

async function vendoredBundle(entry, more) {
  const { outputFiles } = await build({
    ...options({ id: BLANK_ID, vendored: true }, { 'import.meta.dirname': '__dirname' }),
    entryPoints: [entry],
    format: 'cjs',
    write: false,
    banner: { js: BANNER },
    ...more,
  });
  return outputFiles[0].text;
}

// See cli/hook-loader.ts. Without template literals the program has no line break, so it fits in one line comment.
async function packedHook() {
  const supported = { 'template-literal': false, 'dynamic-import': false };
  const program = (await vendoredBundle('cli/hook.ts', { banner: {}, supported })).trimEnd();
  if (/[\r\n\u2028\u2029]/.test(program)) throw new Error('The hook has a line break, which would end its comment.');
  const js = `function packedProgram() {\n//(function(require,__dirname,module){${program}})\n}`;
  return vendoredBundle('cli/hook-loader.ts', { footer: { js } });
}

function pack(chunks) {
  let end = 0;
  const places = chunks.map(([name, { code }]) => [name, [end, (end += Buffer.byteLength(code))]]);
  const text = chunks.map(([, { code }]) => code).join('');
  const data = brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
  return { chunks: Object.fromEntries(places), data: data.toString('base64') };
}

// See cli/vendored-loader.ts. What `check` needs is packed apart from the rest, which it then never unpacks.
async function packedCli() {
  // The id must stay out of what is compressed, so the loader hands it over.
  const define = { VALOX_BUILD: '__build', 'import.meta.dirname': '__dirname' };
  const chunks = await buildChunks({ ...options({}, define), entryPoints: ['cli/vendored.ts'] });
  const forCheck = chunksBehind(chunks, ['cli/vendored.ts', 'cli/program.ts', 'cli/commands/check.ts']);
  const packs = [true, false].map((wanted) => pack([...chunks].filter(([name]) => forCheck.has(name) === wanted)));
  const js = `function packedChunks() {\n  return ${JSON.stringify(packs)};\n}`;
  return vendoredBundle('cli/vendored-loader.ts', { minify: false, footer: { js } });
}

rmSync(dist, { recursive: true, force: true });
compileSchemas(join(root, 'core/schemas'), join(dist, 'schemas'));

const [hook, companion] = await Promise.all([packedHook(), packedCli()]);
const id = createHash('sha256').update(hook).update(companion).digest('hex').slice(0, BLANK_ID.length);

await build({
  ...options({ id, vendored: false }),
  entryPoints: { valox: 'cli/main.ts', 'fleet-worker': 'cli/fleet-worker.ts' },
  format: 'esm',
  splitting: true,
  outdir: dist,
  banner: {
    js: "import { createRequire as __require } from 'node:module'; const require = __require(import.meta.url);",
  },
});
writeFileSync(join(dist, 'hook.cjs'), hook.replaceAll(BLANK_ID, id));
writeFileSync(join(dist, 'valox.cjs'), companion.replaceAll(BLANK_ID, id));
chmodSync(join(dist, 'valox.js'), 0o755);
