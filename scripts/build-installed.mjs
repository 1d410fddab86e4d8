// Builds the installed CLI into dist/: see adr/0006-bundles.md.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { asAscii, OPTIONS, root } from './bundle-options.mjs';

const BUNDLES = [
  { entryPoints: ['cli/entry/launch-installed.ts'], outfile: 'dist/valox.js', banner: { js: '#!/usr/bin/env node' } },
  { entryPoints: ['cli/entry/launch-fleet-worker.ts'], outfile: 'dist/cli/fleet-worker.js' },
  {
    entryPoints: ['cli/entry/installed.ts'],
    outfile: 'dist/cli/program.js',
    // Wrapped here, so that the loader need not copy megabytes of text to do it.
    banner: { js: '(function (module, require, __dirname) {' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    // Names stay, for traces. The rest is time spent reading.
    minifyWhitespace: true,
    lineLimit: 200,
  },
  {
    entryPoints: ['cli/views/index.ts'],
    outfile: 'dist/cli/views.mjs',
    format: 'esm',
    // The libraries that are CommonJS ask for Node's modules with it.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  },
];

/** Gives esbuild's account of each bundle. */
export async function buildInstalled(runtimeFiles) {
  const bundle = ({ format = 'cjs', ...options }) =>
    build({
      ...OPTIONS,
      ...options,
      format,
      define: {
        ...OPTIONS.define,
        ...(format === 'cjs' && { 'import.meta.dirname': '__dirname' }),
        'VALOX_BUILD.vendored': 'false',
        'VALOX_BUILD.files': JSON.stringify(runtimeFiles.join(' ')),
      },
    });
  const results = await Promise.all(BUNDLES.map(bundle));
  const program = join(root, 'dist/cli/program.js');
  writeFileSync(program, asAscii(readFileSync(program, 'utf8')));
  writeFileSync(join(root, 'dist/cli/import-views.js'), "module.exports = import('./views.mjs');\n");
  writeFileSync(join(root, 'dist/package.json'), '{ "type": "commonjs" }\n');
  writeFileSync(join(root, 'dist/.npmignore'), 'cli/compiled\n');
  chmodSync(join(root, 'dist/valox.js'), 0o755);
  return results.flatMap(({ metafile }) => Object.values(metafile.outputs));
}
