// The tools that Valox is measured against, installed into .cache/ on first use.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const VERSIONS = { rulesync: '17.0.0', '@intellectronica/ruler': '0.3.44', 'cc-safety-net': '2.4.5' };

const CACHE = join(import.meta.dirname, '../.cache');
const FOLDER = join(CACHE, 'rivals');
const STDERR = ['ignore', 2, 2];

function manifestOf(name) {
  const path = join(FOLDER, 'node_modules', name, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** The script that the package's first `bin` entry starts. */
export function rivalScript(name) {
  if (manifestOf(name)?.version !== VERSIONS[name]) {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(join(FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies: VERSIONS }));
    // npm is a .cmd file on Windows, which only a shell can start.
    const command = 'npm install --prefix . --ignore-scripts --no-audit --no-fund --loglevel error';
    if (spawnSync(command, { cwd: FOLDER, shell: true, stdio: STDERR }).status !== 0)
      throw new Error(`npm could not install ${name}. Check the connection to your registry, then try again.`);
  }
  return join(FOLDER, 'node_modules', name, Object.values(manifestOf(name).bin)[0]);
}

/** rulesync needs Node 22 or later: this one, or else conda-forge's. Nothing where that cannot be had. */
export function nodeForRulesync() {
  if (Number.parseInt(process.versions.node) >= 22) return process.execPath;
  const prefix = join(CACHE, 'tools/node22');
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (!existsSync(node))
    spawnSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=22'], { stdio: STDERR });
  return existsSync(node) ? node : undefined;
}
