// Builds dist/: the runtime that wired repos commit, and the installed CLI.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildInstalled } from './build-installed.mjs';
import { root } from './bundle-options.mjs';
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

const installed = await buildInstalled([...runtime.keys()]);
write('THIRD-PARTY-NOTICES.txt', notices(root, [...installed, ...runtime.values()].flatMap(packagesIn)));
