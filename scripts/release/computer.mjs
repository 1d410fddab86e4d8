// The scratch computer on which a release's fixtures are made.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const root = join(import.meta.dirname, '../..');
export const home = realpathSync(mkdtempSync(join(tmpdir(), 'valox-release-')));
export const valoxHome = join(home, '.valox');
export const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1' };
export const CLI = join(root, 'dist/valox.js');

const run = (cwd, program, args, input) => execFileSync(program, args, { cwd, env, input });
export const git = (cwd, ...args) => run(cwd, 'git', args);
export const valox = (cwd, ...args) => run(cwd, process.execPath, [CLI, ...args]);

export function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function commit(folder, message, files = {}) {
  write(folder, files);
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '--no-verify', '-m', message);
}

export function createRepo(name, files) {
  git(home, 'init', '-q', name);
  commit(join(home, name), "Add the user's own files", files);
  return join(home, name);
}

/** Tells the repo's hook of a shell call in Claude Code. The command itself is never run. */
export function announce(repo, event, command) {
  const payload = {
    hook_event_name: { 'pre-tool': 'PreToolUse', 'post-tool': 'PostToolUse' }[event],
    session_id: 's',
    tool_use_id: command,
    cwd: repo,
    tool_name: 'Bash',
    tool_input: { command },
    tool_response: event === 'post-tool' ? { stdout: '', stderr: '' } : undefined,
  };
  run(repo, process.execPath, ['.valox/hook.cjs', 'claude', event], JSON.stringify(payload));
}
