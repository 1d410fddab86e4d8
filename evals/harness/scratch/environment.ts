// The environment of a program that runs in a scratch home.
import { dirname, join } from 'node:path';
import type { Computer } from '../../../core/computer.ts';
import { makeFolder } from '../../../host/files.ts';
import { searchPath } from '../../../host/process/programs.ts';

type Surroundings = Pick<Computer, 'os' | 'env'>;

// What Windows programs, and the launchers that version managers put on PATH, cannot start without.
const SYSTEM_VARIABLES =
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|ProgramFiles.*|CLAUDE_CODE_GIT_BASH_PATH|VOLTA_HOME|(ASDF|MISE)_\w*DIR)$/i;

/** Hooks call `node`, which a scheduler's PATH may lack. */
export function pathWithNode(computer: Surroundings): string {
  return [...searchPath(computer), dirname(process.execPath)].join(computer.os === 'windows' ? ';' : ':');
}

/** An environment in which nothing leads back to the person's own home. */
export function scratchEnvironment({ home, computer }: { home: string; computer: Surroundings }): Computer['env'] {
  const temporary = join(home, 'tmp');
  makeFolder(temporary);
  const windows = computer.os === 'windows';
  return {
    ...Object.fromEntries(Object.entries(computer.env).filter(([name]) => SYSTEM_VARIABLES.test(name))),
    ...(windows && { APPDATA: join(home, 'AppData/Roaming'), LOCALAPPDATA: join(home, 'AppData/Local') }),
    PATH: pathWithNode(computer),
    HOME: home,
    USERPROFILE: home,
    VALOX_HOME: join(home, '.valox'),
    TMPDIR: temporary,
    TEMP: temporary,
    TMP: temporary,
    NO_COLOR: '1',
  };
}
