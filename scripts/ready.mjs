// Makes a fresh clone usable: installs the locked dependencies and builds, each only when it is out of date.
// Progress goes to stderr, so that `npm start -s -- list --json` prints nothing but JSON.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

function run(command, args, options = {}) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(2);
}

function dependenciesAreInstalled() {
  return Object.entries(readJson('package.json').devDependencies).every(([name, version]) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(root, manifest)) && readJson(manifest).version === version;
  });
}

function buildIsFresh() {
  const built = statSync(join(root, 'dist/valox.js'), { throwIfNoEntry: false });
  if (!built || !existsSync(join(root, 'core/schemas/generated'))) return false;
  const inputs = [...readJson('tsconfig.json').include, 'scripts']
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)));
  return [...inputs, 'package.json'].every((file) => statSync(join(root, file)).mtimeMs <= built.mtimeMs);
}

const mustInstall = !dependenciesAreInstalled();
if (mustInstall) {
  console.error('Installing dependencies (first run only)...');
  // npm is a .cmd file on Windows, which only a shell can start.
  run('npm ci --ignore-scripts --include=dev', [], { shell: true });
}
if (mustInstall || process.argv.includes('--force') || !buildIsFresh()) run(process.execPath, ['scripts/build.mjs']);
