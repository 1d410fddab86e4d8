// The rig: Windows builds of Node, git, sh and PowerShell under Debian's Wine, kept in .cache/windows.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const RIG = join(ROOT, '.cache/windows');

const BUILD_SECONDS = 600;

const works = (program, ...args) => spawnSync(program, args).status === 0;

/** Why this computer cannot have a rig, if it cannot. */
export function missingForRig() {
  if (process.platform !== 'linux' || process.arch !== 'x64') return 'it needs Linux on x86-64';
  if (!/^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))) return "it needs Debian's Wine and git source";
  if (!works('micromamba', '--version')) return 'there is no micromamba on PATH';
  const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
  if (!works('unshare', ...asRoot, '--net', '--pid', '--fork', '--mount-proc', 'true'))
    return 'this user may not make the namespaces that keep Wine off the network';
  if (!works('setarch', '-R', 'true')) return 'this user may not turn off random addresses, which Wine needs';
  return undefined;
}

/** Quiet unless it fails. `timeout` ends the whole process group, also if we die, and `flock` lets checkouts share a rig. */
function buildStep(command, cwd) {
  const bounded = ['--pdeathsig', 'TERM', 'timeout', '--kill-after=5', String(BUILD_SECONDS), 'flock', RIG, ...command];
  const { status, stdout, stderr } = spawnSync('setpriv', bounded, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  if (status === 124) throw new Error(`building it took more than ${BUILD_SECONDS} seconds`);
  if (status !== 0)
    throw new Error(`building it failed:\n${(stdout + stderr).trim().split('\n').slice(-15).join('\n')}`);
}

/** The locked dependencies, with their native parts for Windows. */
function installModules() {
  const lock = createHash('sha256').update(readFileSync(join(ROOT, 'package-lock.json')));
  const modules = join(RIG, `modules-${lock.digest('hex').slice(0, 12)}`);
  if (existsSync(modules)) return modules;
  const cwd = `${modules}.${process.pid}`;
  mkdirSync(cwd);
  try {
    for (const file of ['package.json', 'package-lock.json', '.npmrc']) copyFileSync(join(ROOT, file), join(cwd, file));
    buildStep('npm ci --ignore-scripts --include=dev --prefer-offline --os=win32 --cpu=x64'.split(' '), cwd);
    if (!existsSync(modules)) renameSync(join(cwd, 'node_modules'), modules);
    return modules;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** Builds what is missing, and throws the reason if it cannot. */
export function buildRig() {
  const template = join(RIG, 'template');
  if (!existsSync(template)) console.error('Building the rig in .cache/windows (a few minutes, first run only)...');
  mkdirSync(RIG, { recursive: true });
  buildStep(['bash', join(import.meta.dirname, 'build-rig.sh'), RIG]);
  return { template, modules: installModules() };
}
