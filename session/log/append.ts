import { rename, stat } from '../../host/files.ts';
import { appendText, overwrite, readRange, withBriefLock } from '../../host/log-files.ts';
import { quietly } from '../../core/quietly.ts';
import {
  isSealed,
  LOG_FILE_BYTES,
  LOG_VERSION,
  logPaths,
  parseEntry,
  readHead,
  sealEntry,
  type Decided,
  type LogHead,
} from './format.ts';

const EMPTY: LogHead = { version: LOG_VERSION, n: 0, hash: '', size: 0, oldest: 1, first: 1 };
const HEAD_WIDTH = 200;
/** More than any one entry. */
const TAIL_BYTES = 256 * 1024;

/** Where the chain goes on when the file is not as the head left it. Damage stays where verifying will find it. */
function recover(path: string, size: number, head: LogHead | undefined): { head: LogHead; torn: boolean } {
  const tail = size > 0 ? readRange(path, Math.max(0, size - TAIL_BYTES), size) : '\n';
  const line = tail.trimEnd().split('\n').at(-1) ?? '';
  const last = parseEntry(line);
  // A writer that was killed between its line and the head did no harm.
  const follows = last && isSealed(line, last) && (!head || last.prev === head.hash);
  return { head: { ...(head ?? EMPTY), ...(follows && { n: last.n, hash: last.hash }) }, torn: !tail.endsWith('\n') };
}

function append(valoxHome: string, decided: Decided): void {
  const paths = logPaths(valoxHome);
  withBriefLock(paths.lock, () => {
    const stored = readHead(paths.head);
    if (stored && stored.version > LOG_VERSION) return;
    const file = stat(paths.current);
    // Opening a pipe would wait for ever.
    if (file && !file.isFile()) return;
    let size = file?.size ?? 0;
    const headLost = (!stored && size > 0) || undefined;
    let { head, torn } = stored?.size === size ? { head: stored, torn: false } : recover(paths.current, size, stored);
    if (size >= LOG_FILE_BYTES) {
      rename(paths.current, paths.older);
      [head, size, torn] = [{ ...head, oldest: head.first, first: head.n + 1 }, 0, false];
    }
    const n = head.n + 1;
    const time = new Date().toISOString();
    const { line, hash } = sealEntry({ version: LOG_VERSION, n, time, ...decided, headLost, prev: head.hash });
    const text = torn ? `\n${line}` : line;
    appendText(paths.current, text);
    overwrite(
      paths.head,
      JSON.stringify({ ...head, n, hash, size: size + Buffer.byteLength(text) }).padEnd(HEAD_WIDTH),
    );
  });
}

/** Never throws: a log that cannot be written must not change a decision. `valox log` reports it. */
export function appendToLog(valoxHome: string, describe: () => Decided): void {
  quietly(() => append(valoxHome, describe()));
}
