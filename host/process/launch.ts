// From a program's name to the file that is started, and the environment that it gets.
import { posix, win32 } from 'node:path';
import { DEFAULT_PATH, programFolders, searchPath, type SearchEnvironment } from '../loading/search-path.ts';
import { batchArguments, behindShim, isBatchFile, isMadeByNpm } from './batch-files.ts';
import { DISK, findBash, findProgram, hasProgramEnding, programFiles, systemProgram } from './programs.ts';
import type { ProgramFiles } from './programs.ts';

export interface Launch {
  /** Absolute. */
  file: string;
  args: readonly string[];
  /** The arguments are quoted already, for cmd.exe. */
  verbatim?: true;
}

type Surroundings = SearchEnvironment & { cwd: string };

function notFound(name: string, why: string): Error {
  return Object.assign(new Error(`ENOENT: ${name} ${why}`), { code: 'ENOENT' });
}

/** Windows does not read a script's first line. */
function interpreterOf(script: string, place: Surroundings, files: ProgramFiles): string[] {
  const line = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(.+)/.exec(files.read(script) ?? '')?.[1];
  const [path = '', ...flags] = line?.trim().split(/\s+/) ?? [];
  const name = posix.basename(path);
  if (!name) throw notFound(script, 'is not a program, and has no #! line');
  const bash = /^(ba)?sh$/.test(name) ? findBash(place, files) : undefined;
  if (bash) return [bash, ...flags];
  // Python's installer makes no python3.exe.
  const program = findProgram(name, place, files) ?? findProgram(name.replace(/3$/, ''), place, files);
  if (!program) throw notFound(name, `is not on PATH, and ${script} needs it`);
  return [program.command, ...program.args, ...flags];
}

/** A name with a folder in it is taken as written, from `cwd`: that is how a hook asks for a script of the repo. */
export function planLaunch(name: string, args: readonly string[], place: Surroundings, files = DISK): Launch {
  const paths = place.os === 'windows' ? win32 : posix;
  const isPath = paths.basename(name) !== name;
  const wanted = isPath ? paths.resolve(place.cwd, name) : name;
  if (isPath && place.os === 'posix') return { file: wanted, args };
  const [path] = programFiles(wanted, place, files);
  if (!path && isPath && !hasProgramEnding(wanted) && files.isRunnable(wanted)) {
    const [file = '', ...before] = interpreterOf(wanted, place, files);
    return { file, args: [...before, wanted, ...args] };
  }
  if (!path)
    throw notFound(
      wanted,
      isPath ? 'is not there' : 'is not on PATH outside the repo. Name a program of the repo by its path',
    );
  if (place.os === 'posix' || !isBatchFile(path)) return { file: path, args };
  const [file, ...before] = (isMadeByNpm(files.read(path)) && behindShim(path, files)) || [];
  if (file) return { file, args: [...before, ...args] };
  return { file: systemProgram('cmd.exe', place.env), args: batchArguments(path, args), verbatim: true };
}

/** A whole command line that the user wrote, for the system's shell. */
export function shellLaunch(line: string, { os, env }: SearchEnvironment): Launch {
  if (os === 'posix') return { file: '/bin/sh', args: ['-c', line] };
  return { file: systemProgram('cmd.exe', env), args: ['/d', '/s', '/c', `"${line}"`], verbatim: true };
}

/**
 * What the child starts in turn is not looked for in the working folder either, nor in a repo. With `keepPath` it runs
 * the person's own commands, which may need the repo's virtual environment.
 */
export function childEnvironment(place: SearchEnvironment, keepPath?: boolean): SearchEnvironment['env'] {
  const isWindows = place.os === 'windows';
  const env = isWindows ? { ...place.env, NoDefaultCurrentDirectoryInExePath: '1' } : place.env;
  if (keepPath || searchPath(place).length === 0) return env;
  const others = Object.entries(env).filter(([name]) => (isWindows ? name.toUpperCase() : name) !== 'PATH');
  // An empty PATH would mean the working folder.
  const folders = programFolders(place).join(isWindows ? ';' : ':') || (isWindows ? systemProgram('') : DEFAULT_PATH);
  return { ...Object.fromEntries(others), PATH: folders };
}
