// On Windows a virus scanner, an indexer or an editor holds a file for a moment, and nobody else may then change it.
// graceful-fs retries only its asynchronous rename, and Valox's file operations are synchronous.
import type { Os } from '../core/computer.ts';

export const PATIENCE_MS = 5000;
const LONGEST_PAUSE_MS = 100;

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Opening a held file fails as busy. Replacing or removing one fails just as a lack of permission does. */
export type FileUse = 'open' | 'replace';

export type Patiently = <T>(use: FileUse, path: string, operation: () => T) => T;

export function retryingOn(os: Os, wait: (milliseconds: number) => void): Patiently {
  // Once one file has outlasted it, the rest get little, so that neither a roll-back nor a hook waits for each in turn.
  let patience = PATIENCE_MS;
  return (use, path, operation) => {
    const codes = os === 'windows' && use === 'replace' ? ['EBUSY', 'EPERM', 'EACCES'] : ['EBUSY'];
    for (let waited = 0; ;) {
      try {
        return operation();
      } catch (thrown) {
        const { code = '' } = thrown as NodeJS.ErrnoException;
        if (!codes.includes(code)) throw thrown;
        if (waited >= patience) {
          patience = PATIENCE_MS / 10;
          const message = `Another program keeps ${path} open${code === 'EBUSY' ? '' : ', or you may not change it'} (${code}).`;
          throw Object.assign(new Error(message, { cause: thrown }), { code });
        }
      }
      const next = Math.min(waited + 5, LONGEST_PAUSE_MS);
      wait(next);
      waited += next;
    }
  };
}

/** Tries `operation` again for a few seconds while `path` is held. */
export const patiently = retryingOn(process.platform === 'win32' ? 'windows' : 'posix', pause);
