// `npm run watch [-- FILTER...]`: rebuilds after each change, then runs the test files that match the filters, if any.
// Vitest's own watch mode follows imports, and so misses the end-to-end tests, which run dist/.
import { spawnSync } from 'node:child_process';
import { readFileSync, watch } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const filters = process.argv.slice(2);
const sourceFolders = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8')).include;
const node = (...args) => spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' }).status === 0;

function buildAndTest() {
  const built = node('scripts/ready.mjs');
  if (built && filters.length > 0) node('node_modules/vitest/vitest.mjs', 'run', ...filters);
  console.log(`${built ? 'dist/ is up to date' : 'The build failed'}. Waiting for a change...`);
}

let timer;
function onChange(_event, file) {
  // The build itself writes core/schemas/generated.
  if (file?.includes('generated')) return;
  clearTimeout(timer);
  timer = setTimeout(buildAndTest, 100);
}

buildAndTest();
for (const folder of [...sourceFolders, 'scripts', 'test']) watch(join(root, folder), { recursive: true }, onChange);
