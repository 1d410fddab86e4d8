// Finds a program as a shell would, but never in the working folder or a repo.
import { posix, win32 } from 'node:path';
import { readText } from '../files.ts';
import { isRunnable, programFolders, type SearchEnvironment } from '../loading/search-path.ts';
import { behindShim, isBatchFile } from './batch-files.ts';

export { searchPath } from '../loading/search-path.ts';

export interface Program {
  /** What PATH led to. */
  path: string;
  /** What to spawn, and the arguments that come before ours. */
  command: string;
  args: string[];
}

/** The two questions that a look-up asks of the disk. */
export interface ProgramFiles {
  isRunnable(path: string): boolean;
  read(path: string): string | undefined;
}

export const DISK: ProgramFiles = { isRunnable, read: readText };

const WINDOWS_ENDINGS = ['.exe', '.com', '.cmd', '.bat'];

export function hasProgramEnding(path: string): boolean {
  return WINDOWS_ENDINGS.includes(win32.extname(path).toLowerCase());
}

/** The files that `name` may mean, best first. It is a bare name to look for on PATH, or an absolute path. */
export function* programFiles(name: string, place: SearchEnvironment, files: ProgramFiles): Generator<string> {
  const paths = place.os === 'windows' ? win32 : posix;
  const stems = paths.isAbsolute(name) ? [name] : programFolders(place).map((folder) => paths.join(folder, name));
  const endings = place.os === 'windows' && !hasProgramEnding(name) ? WINDOWS_ENDINGS : [''];
  for (const stem of stems) for (const ending of endings) if (files.isRunnable(stem + ending)) yield stem + ending;
}

/** A program that can be started with no shell, and so with any arguments. */
export function findProgram(name: string, place: SearchEnvironment, files: ProgramFiles = DISK): Program | undefined {
  for (const path of programFiles(name, place, files)) {
    if (place.os === 'posix' || !isBatchFile(path)) return { path, command: path, args: [] };
    const [command, ...args] = behindShim(path, files) ?? [];
    if (command) return { path, command, args };
  }
  return undefined;
}

/** On Windows the `bash` on PATH is usually WSL's, so Git's own is looked for beside git. */
export function findBash(place: SearchEnvironment, files: ProgramFiles = DISK): string | undefined {
  const first = (names: (string | undefined)[]): string | undefined =>
    names.map((name) => name && findProgram(name, place, files)?.command).find(Boolean) || undefined;
  if (place.os === 'posix') return first(['bash', '/bin/sh']);
  const git = findProgram('git', place, files)?.path;
  const folders = ['../../bin', '../../../bin', '../../usr/bin', '../../../usr/bin'];
  const nearGit = git ? folders.map((bin) => win32.join(git, bin, 'bash.exe')) : [];
  return first([place.env.CLAUDE_CODE_GIT_BASH_PATH, ...nearGit]);
}

/** One of Windows' own programs, by its path below System32, whatever PATH holds. */
export function systemProgram(path: string, env: SearchEnvironment['env'] = process.env): string {
  return win32.join(env.SystemRoot ?? env.SYSTEMROOT ?? 'C:\\Windows', 'System32', path);
}
