// Finds a program as a shell would, and says how to start it without one.
import { posix, win32 } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { readText, stat } from '../files.ts';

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

const DISK: ProgramFiles = {
  isRunnable(path) {
    try {
      const found = stat(path);
      return found !== undefined && found.isFile() && (process.platform === 'win32' || (found.mode & 0o111) !== 0);
    } catch {
      return false; // A folder on PATH that we may not enter.
    }
  },
  read: readText,
};

type SearchEnvironment = Pick<Computer, 'os' | 'env'>;

/** Windows ignores the case of a variable's name, and usually spells this one `Path`. */
export function searchPath({ os, env }: SearchEnvironment): string[] {
  if (os === 'posix') return (env.PATH ?? '').split(':').filter(Boolean);
  const value = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? '';
  return value.replaceAll('"', '').split(';').filter(Boolean);
}

/** Only cmd.exe can run a .cmd file, and it would parse our arguments. So start what the shim would start. */
function behindShim(path: string, files: ProgramFiles): Program | undefined {
  const line =
    files
      .read(path)
      ?.match(/^.*%\*.*$/gm)
      ?.at(-1) ?? '';
  const target = [...line.matchAll(/"(?:%~dp0|%dp0%)\\?([^"]+)"/gi)].at(-1)?.[1];
  if (!target) return undefined;
  const file = win32.join(win32.dirname(path), target);
  if (/\.(cmd|bat)$/i.test(file) || !files.isRunnable(file)) return undefined;
  return /\.exe$/i.test(file) ? { path, command: file, args: [] } : { path, command: process.execPath, args: [file] };
}

/** `name` is a bare name to look for on PATH, or an absolute path. The current folder is never searched. */
export function findProgram(name: string, place: SearchEnvironment, files: ProgramFiles = DISK): Program | undefined {
  const paths = place.os === 'windows' ? win32 : posix;
  const stems = paths.isAbsolute(name)
    ? [name]
    : searchPath(place)
        .filter((folder) => paths.isAbsolute(folder))
        .map((folder) => paths.join(folder, name));
  const endings = place.os === 'windows' && !/\.(exe|cmd|bat)$/i.test(name) ? ['.exe', '.cmd', '.bat'] : [''];
  for (const path of stems.flatMap((stem) => endings.map((ending) => stem + ending))) {
    if (!files.isRunnable(path)) continue;
    const isShim = place.os === 'windows' && !/\.exe$/i.test(path);
    const program = isShim ? behindShim(path, files) : { path, command: path, args: [] };
    if (program) return program;
  }
  return undefined;
}
