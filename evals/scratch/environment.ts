// The environment of a program that runs in a scratch home.
import { dirname, join } from 'node:path';
import type { Machine } from '../../core/machine.ts';
import { makeFolder } from '../../host/files.ts';
import { searchPath } from '../../host/programs.ts';

type Place = Pick<Machine, 'os' | 'env'>;

// What Windows programs, and the launchers that version managers put on PATH, cannot start without.
const SYSTEM_VARIABLES =
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|ProgramFiles.*|CLAUDE_CODE_GIT_BASH_PATH|VOLTA_HOME|(ASDF|MISE)_\w*DIR)$/i;

/** Hooks call `node`, which a scheduler's PATH may lack. */
export function pathWithNode(machine: Place): string {
  return [...searchPath(machine), dirname(process.execPath)].join(machine.os === 'windows' ? ';' : ':');
}

/** An environment in which nothing leads back to the person's own home. */
export function scratchEnvironment({ home, machine }: { home: string; machine: Place }): Machine['env'] {
  const temporary = join(home, 'tmp');
  makeFolder(temporary);
  const windows = machine.os === 'windows';
  return {
    ...Object.fromEntries(Object.entries(machine.env).filter(([name]) => SYSTEM_VARIABLES.test(name))),
    ...(windows && { APPDATA: join(home, 'AppData/Roaming'), LOCALAPPDATA: join(home, 'AppData/Local') }),
    PATH: pathWithNode(machine),
    HOME: home,
    USERPROFILE: home,
    VALOX_HOME: join(home, '.valox'),
    TMPDIR: temporary,
    TEMP: temporary,
    TMP: temporary,
    NO_COLOR: '1',
  };
}
