// A Windows computer for one run: its own Wine prefix, with a copy of this checkout's sources in a path with a space.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RIG, ROOT } from './rig.mjs';

const RUNS = join(RIG, 'runs');

const remove = (path) => rmSync(path, { recursive: true, force: true, maxRetries: 5 });
const linkAll = (from, to) => execFileSync('cp', ['-al', from, to]);

function copyCheckout(to) {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = execFileSync('git', listing, { cwd: ROOT, encoding: 'utf8' }).split('\0').filter(Boolean);
  for (const path of files)
    if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(to, path), { recursive: true });
  // Some tests ask git which files the project has.
  for (const args of [
    ['init', '-q'],
    ['add', '--intent-to-add', '.'],
  ])
    execFileSync('git', args, { cwd: to });
}

/** It is removed when this process exits, or by the next run if this one was killed. */
export function createComputer({ template, modules }) {
  mkdirSync(RUNS, { recursive: true });
  for (const pid of readdirSync(RUNS)) if (!existsSync(`/proc/${pid}`)) remove(join(RUNS, pid));
  const prefix = join(RUNS, String(process.pid));
  remove(prefix);
  process.on('exit', () => remove(prefix));

  linkAll(template, prefix);
  // Wine may write to these in place, which a hard link would carry into the template.
  for (const name of readdirSync(template).filter((each) => each.endsWith('.reg'))) {
    remove(join(prefix, name));
    cpSync(join(template, name), join(prefix, name));
  }
  const drive = join(prefix, 'drive_c');
  const checkout = join(drive, 'My Projects/valox');
  copyCheckout(checkout);
  linkAll(modules, join(checkout, 'node_modules'));

  /** Runs node.exe in the checkout, and gives its exit code. */
  async function node(args, minutes) {
    const command = [prefix, 'node.exe', 'scripts/windows/hidden-console.cjs', ...args];
    const session = spawn('bash', [join(import.meta.dirname, 'session.sh'), ...command], {
      cwd: checkout,
      stdio: ['ignore', 1, 2],
      timeout: minutes * 60_000,
      killSignal: 'SIGKILL',
    });
    const [status] = await once(session, 'exit');
    if (session.killed) console.error(`\nStopped the Windows side after ${minutes} minutes.`);
    return status ?? 1;
  }
  return { drive, node };
}
