// Builds dist/: the full CLI (split, so that a command loads only what it uses) and the two bundles that wired repos commit.
import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { build } from 'esbuild';
import { asAscii, buildChunks, chunksBehind, compiledChunk, joinChunks } from './chunks.mjs';
import { compileSchemas } from './compile-schemas.mjs';
import { generateTables } from './generate-tables.mjs';
import { lazyImports } from './lazy-imports.mjs';
import { notices, packagesIn } from './notices.mjs';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// The build id is a hash of the two bundles, which hold it; they are hashed with this in its place (see wiring/repo/bundles.ts).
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
// Valox ${version} (MIT; the licences end valox.cjs). Generated: \`valox sync\` rewrites this file.`;

const EVERYDAY = [
  'cli/entry/vendored.ts',
  'cli/program.ts',
  'cli/commands/check.ts',
  'cli/commands/sync.ts',
  'doctor/diagnose.ts',
];

const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'], // jsonc-parser's `main` builds, then crashes when run.
  minify: true,
  legalComments: 'none',
  logLevel: 'warning',
  plugins: [dropUnused],
  define: { 'import.meta.dirname': '__dirname', 'process.env.NODE_ENV': '"production"' },
};

const chunksOf = (...entryPoints) => buildChunks({ ...OPTIONS, entryPoints, plugins: [dropUnused, lazyImports] });

async function bundle(entry, { define, ...more }) {
  const options = { ...OPTIONS, define: { ...OPTIONS.define, ...define }, ...more, entryPoints: [entry] };
  const { outputFiles, metafile } = await build({ ...options, format: 'cjs', write: false, metafile: true });
  return { text: outputFiles[0].text, packages: Object.values(metafile.outputs).flatMap(packagesIn) };
}

const noticesOf = (parts) =>
  notices(
    root,
    parts.flatMap(({ packages }) => packages),
  );

function vendoredBundle(entry, more) {
  const define = { VALOX_BUILD: JSON.stringify({ version, id: BLANK_ID, vendored: true }) };
  return bundle(entry, { define, banner: { js: BANNER }, ...more });
}

// See cli/entry/hook-loader.ts. Without template literals the program has no line break, so it fits in one line comment.
async function packedHook() {
  const supported = { 'template-literal': false, 'dynamic-import': false };
  const { text, packages } = await vendoredBundle('cli/entry/hook.ts', { banner: {}, supported });
  const program = asAscii(text.trimEnd());
  if (/[\r\n]/.test(program)) throw new Error('The hook has a line break, which would end its comment.');
  const js = `function packedProgram() {\n//(function(require,__dirname,module){${program}})\n}`;
  return { ...(await vendoredBundle('cli/entry/hook-loader.ts', { footer: { js } })), packages };
}

function pack(chunks) {
  const { places, bytes } = joinChunks(chunks);
  const data = brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
  return { places, data: data.toString('base64') };
}

// See cli/entry/vendored-loader.ts. What the everyday commands need is packed apart from the rest, which they never unpack.
async function packedCli(hook) {
  const chunks = await chunksOf('cli/entry/vendored.ts');
  const everyday = chunksBehind(chunks, EVERYDAY);
  const packs = [everyday, chunks.filter((chunk) => !everyday.includes(chunk))].map(pack);
  const licences = `${readFileSync(join(root, 'LICENSE'), 'utf8').replaceAll('\r', '')}\n---\n\n${noticesOf([hook, ...chunks])}`;
  const js = `function packedChunks() {\n  return ${JSON.stringify(packs)};\n}\n/*\n${licences.replaceAll('*/', '* /')}*/`;
  return (await vendoredBundle('cli/entry/vendored-loader.ts', { minify: false, footer: { js } })).text;
}

// See cli/entry/main-loader.ts. It is CommonJS, which Node starts sooner than an ES module.
async function installedCli(chunks, id) {
  const [texts, compiled] = [joinChunks(chunks), joinChunks(chunks, compiledChunk)];
  const builtOn = [process.version, process.platform, process.arch].join();
  const index = JSON.stringify({ texts: texts.places, compiled: compiled.places, builtOn });
  const loader = (entry) =>
    bundle('cli/entry/main-loader.ts', {
      define: { VALOX_BUILD: JSON.stringify({ version, id, vendored: false }), ENTRY: JSON.stringify(entry) },
      banner: { js: '#!/usr/bin/env node' },
      footer: { js: `function chunkIndex() {\n  return JSON.parse('${index}');\n}` },
    });
  return {
    'package.json': '{ "type": "commonjs" }\n',
    'chunks.js': texts.bytes,
    'chunks.bin': compiled.bytes,
    'fleet-worker.js': (await loader('fleet-worker.js')).text,
    'valox.js': (await loader('main.js')).text,
  };
}

rmSync(dist, { recursive: true, force: true });
compileSchemas(join(root, 'core/schemas'), join(dist, 'schemas'));
await generateTables();

const hook = await packedHook();
const [companion, chunks] = await Promise.all([
  packedCli(hook),
  chunksOf('cli/entry/main.ts', 'cli/entry/fleet-worker.ts'),
]);
const id = createHash('sha256').update(hook.text).update(companion).digest('hex').slice(0, BLANK_ID.length);
const files = {
  'hook.cjs': hook.text.replaceAll(BLANK_ID, id),
  'valox.cjs': companion.replaceAll(BLANK_ID, id),
  'THIRD-PARTY-NOTICES.txt': noticesOf([hook, ...chunks]),
  ...(await installedCli(chunks, id)),
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(dist, name), text);
chmodSync(join(dist, 'valox.js'), 0o755);
