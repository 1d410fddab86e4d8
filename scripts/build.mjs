// Builds dist/: the runtime that wired repos commit, and the full CLI, split so that a command loads only what it uses.
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { OPTIONS, root } from './bundle-options.mjs';
import { compileSchemas } from './compile-schemas.mjs';
import { generateTables } from './generate-tables.mjs';
import { notices, packagesIn } from './notices.mjs';
import { buildRuntime, writeRuntime } from './runtime/build.mjs';

const dist = join(root, 'dist');

const write = (name, text) => writeFileSync(join(dist, name), text);

rmSync(dist, { recursive: true, force: true });
compileSchemas(join(root, 'core/schemas'), join(dist, 'schemas'));
await generateTables();

const runtime = await buildRuntime();
writeRuntime(runtime, dist);

const { metafile } = await build({
  ...OPTIONS,
  entryPoints: ['cli/entry/main.ts', 'cli/entry/fleet-worker.ts'],
  outdir: 'dist/cli',
  format: 'esm',
  splitting: true,
  // The libraries that are CommonJS ask for Node's modules with it.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  define: {
    ...OPTIONS.define,
    'VALOX_BUILD.vendored': 'false',
    'VALOX_BUILD.files': JSON.stringify([...runtime.keys()].join(' ')),
  },
});
write(
  'THIRD-PARTY-NOTICES.txt',
  notices(root, [...Object.values(metafile.outputs), ...runtime.values()].flatMap(packagesIn)),
);
write('package.json', '{ "type": "module" }\n');
write('valox.js', "#!/usr/bin/env node\nimport './cli/main.js';\n");
chmodSync(join(dist, 'valox.js'), 0o755);
