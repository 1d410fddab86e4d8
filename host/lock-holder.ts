// Whether the process that claimed a lock still lives. Its id does not tell: ids are reused, on Windows within seconds.
import { closeSync, constants, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { quietly } from '../core/quietly.ts';
import { errorCode, makeFolder, readText } from './files.ts';

/** The claim is a file that its holder keeps open for itself, which ends with the process. */
const HELD_OPEN = 'open';
/** libuv's UV_FS_O_EXLOCK on Windows, which Node passes on. */
const SHARED_WITH_NOBODY = 0x10000000;

/** In clock ticks since boot, on Linux. It follows the name, which is in brackets and may hold anything. */
function startTime(processId: number): string | undefined {
  return quietly(() => readText(`/proc/${processId}/stat`))
    ?.replace(/^[^]*\) /, '')
    .split(' ')[19];
}

/** What tells this process from a later one with its id. Empty where the system offers nothing. */
export function holderMark(): string {
  return process.platform === 'win32' ? HELD_OPEN : (startTime(process.pid) ?? '');
}

/** Makes the claim's file, and gives the function that lets go of it. */
export function holdClaim(path: string): () => void {
  makeFolder(dirname(path));
  const alone = process.platform === 'win32' ? SHARED_WITH_NOBODY : 0;
  const file = openSync(path, constants.O_WRONLY | constants.O_CREAT | alone, 0o600);
  return () => closeSync(file);
}

/** An older Valox leaves no `mark`. */
export function isHolderAlive(claim: string, processId: number, mark: string = ''): boolean {
  try {
    if (mark === HELD_OPEN && process.platform === 'win32') {
      closeSync(openSync(claim, 'r'));
      return false;
    }
    const started = /^\d+$/.test(mark) ? startTime(processId) : undefined;
    return started === undefined ? process.kill(processId, 0) : started === mark;
  } catch (thrown) {
    return ['EPERM', 'EBUSY'].includes(errorCode(thrown) ?? '');
  }
}
