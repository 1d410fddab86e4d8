// Where the file system has no run bit, as on Windows, git's index is the only record of it.
import { join } from 'node:path';
import { exists, stat } from '../files.ts';
import { pause, PATIENCE_MS } from '../held-files.ts';
import { findGitFolder } from './folder.ts';
import { git, tryGit } from './run.ts';

export function keepsRunBits(folder: string): boolean {
  return process.platform !== 'win32' && tryGit(folder, ['config', '--type=bool', 'core.fileMode']) !== 'false';
}

/** Undefined where it cannot be told. `onDisk` is the answer of `keepsRunBits`. */
export function hasRunBit(folder: string, path: string, onDisk: boolean): boolean | undefined {
  if (onDisk) return ((stat(join(folder, path))?.mode ?? 0) & 0o100) !== 0;
  return tryGit(folder, ['--literal-pathspecs', 'ls-files', '--stage', '--', path])?.startsWith('100755');
}

/** Every file that the index marks as runnable. Windows starts git slowly, so it is asked once for them all. */
export function stagedRunBits(folder: string): Set<string> | undefined {
  const entries = tryGit(folder, ['ls-files', '--stage', '-z'])?.split('\0');
  return entries && new Set(entries.flatMap((entry) => /^100755 [^\t]*\t([^]*)/.exec(entry)?.[1] ?? []));
}

/** An editor's own git takes the index for a moment when files change. A lock that stays is for git to explain. */
function awaitIndex(folder: string): void {
  const lock = join(findGitFolder(folder)?.own ?? folder, 'index.lock');
  for (const until = Date.now() + PATIENCE_MS; exists(lock) && Date.now() < until;) pause(50);
}

/** Stages the files with a run bit or without one, or stages their removal. */
export function stageRunBits(folder: string, paths: readonly string[], change: '+x' | '-x' | 'remove'): void {
  if (paths.length === 0) return;
  const flags = change === 'remove' ? ['--force-remove'] : ['--add', `--chmod=${change}`];
  awaitIndex(folder);
  git(folder, ['update-index', ...flags, '-z', '--stdin'], { input: paths.join('\0') });
}
