// The environment of a program that runs in a scratch home.
import { dirname, join, posix, win32 } from 'node:path';
import type { Computer, Os } from '../../../core/computer.ts';
import { makeFolder } from '../../../host/files.ts';
import { searchPath } from '../../../host/process/programs.ts';
import { LAUNCHERS } from '../../../protocols/all.ts';

type Surroundings = Pick<Computer, 'os' | 'env'>;

// What Windows programs, and the launchers that version managers put on PATH, cannot start without.
const SYSTEM_VARIABLES =
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|ProgramFiles.*|CLAUDE_CODE_GIT_BASH_PATH|VOLTA_HOME|(ASDF|MISE)_\w*DIR)$/i;

/** Hooks call `node`, which a scheduler's PATH may lack. */
export function pathWithNode(computer: Surroundings): string {
  return [...searchPath(computer), dirname(process.execPath)].join(computer.os === 'windows' ? ';' : ':');
}

/** By path from the home. They outrank the home itself, for the programs that know them. */
const STANDARD_FOLDERS = {
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  XDG_CACHE_HOME: '.cache',
  VALOX_HOME: '.valox',
  TMPDIR: 'tmp',
  TEMP: 'tmp',
  TMP: 'tmp',
};
const WINDOWS_FOLDERS = { APPDATA: 'AppData/Roaming', LOCALAPPDATA: 'AppData/Local' };

/** Every variable that could lead a program to the person's own home, pointed at `home`. */
export function homeVariables(home: string, os: Os): Record<string, string> {
  const folders = [
    STANDARD_FOLDERS,
    os === 'windows' ? WINDOWS_FOLDERS : {},
    ...Object.values(LAUNCHERS).map((launcher) => launcher.homeVariables),
  ].flatMap((each) => Object.entries<string>(each));
  const drive = win32.parse(home).root.replace(/[\\/]$/, '');
  return {
    ...Object.fromEntries(folders.map(([name, path]) => [name, (os === 'windows' ? win32 : posix).join(home, path)])),
    // Node gives a child the person's own where these are left out.
    ...(os === 'windows' && { HOMEDRIVE: drive, HOMEPATH: home.slice(drive.length) }),
    HOME: home,
    USERPROFILE: home,
  };
}

/** An environment in which nothing leads back to the person's own home. */
export function scratchEnvironment({ home, computer }: { home: string; computer: Surroundings }): Computer['env'] {
  makeFolder(join(home, STANDARD_FOLDERS.TMP));
  return {
    ...Object.fromEntries(Object.entries(computer.env).filter(([name]) => SYSTEM_VARIABLES.test(name))),
    ...homeVariables(home, computer.os),
    PATH: pathWithNode(computer),
    NO_COLOR: '1',
  };
}
