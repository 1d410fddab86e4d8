// Where the file system has no run bit, as on Windows, git's index is the only record of it.
import { join } from 'node:path';
import { stat } from '../files.ts';
import { git, tryGit } from './run.ts';

export function keepsRunBits(folder: string): boolean {
  return process.platform !== 'win32' && tryGit(folder, ['config', '--type=bool', 'core.fileMode']) !== 'false';
}

/** Undefined where it cannot be told. `onDisk` is the answer of `keepsRunBits`. */
export function hasRunBit(folder: string, path: string, onDisk: boolean): boolean | undefined {
  if (onDisk) return ((stat(join(folder, path))?.mode ?? 0) & 0o100) !== 0;
  return tryGit(folder, ['--literal-pathspecs', 'ls-files', '--stage', '--', path])?.startsWith('100755');
}

export function stageRunBit(folder: string, path: string, executable: boolean): void {
  git(folder, ['update-index', '--add', `--chmod=${executable ? '+' : '-'}x`, '--', path]);
}
