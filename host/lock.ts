// A lock between processes. Libraries for this wait seconds to call a killed holder's lock stale; a process id tells at once.
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ValoxError } from '../core/findings.ts';
import { appendFile, errorCode, listFolder, removeFile, stat } from './files.ts';

const PATIENCE_MS = 60_000;
// Process ids are reused, and one on another host cannot be asked, so a claim also expires.
const LONGEST_HOLD_MS = 10 * 60_000;

function isAlive(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (thrown) {
    return errorCode(thrown) === 'EPERM';
  }
}

function liveRival(folder: string, own: string, host: string): string | undefined {
  return listFolder(folder)
    .map(({ name }) => name)
    .filter((name) => name.startsWith('lock+') && name !== own)
    .find((name) => {
      const [, processId, , theirHost] = name.split('+');
      const expired = Date.now() - (stat(join(folder, name))?.mtimeMs ?? 0) > LONGEST_HOLD_MS;
      const live = !expired && (theirHost !== host || isAlive(Number(processId)));
      if (!live) removeFile(join(folder, name));
      return live;
    });
}

function claim(path: string, tries: number = 5): void {
  try {
    appendFile(path, '');
  } catch (thrown) {
    // The last holder may remove the empty folder at just this moment.
    if (errorCode(thrown) !== 'ENOENT' || tries === 0) throw thrown;
    claim(path, tries - 1);
  }
}

/** Yields each pause to wait out, and returns the claim. Each claims first and looks second, so two can never both go ahead. */
function* acquire(folder: string): Generator<number, string> {
  const host = hostname().replace(/\W/g, '-');
  const own = `lock+${process.pid}+${Math.random().toString(36).slice(2)}+${host}`;
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    claim(join(folder, own));
    const rival = liveRival(folder, own, host);
    if (!rival) return join(folder, own);
    removeFile(join(folder, own));
    if (Date.now() > deadline) {
      throw new ValoxError(
        'Another Valox command is still at work here.',
        `Wait for it to end. If none is running, delete ${join(folder, rival)}.`,
      );
    }
    yield 20 + Math.random() * 80;
  }
}

/** Runs `work` while no one else holds `folder`. */
export async function withLock<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  const tries = acquire(folder);
  let step;
  while (!(step = tries.next()).done) await sleep(step.value);
  try {
    return await work();
  } finally {
    removeFile(step.value);
  }
}

/** As `withLock`, but it blocks this thread while it waits. */
export function withLockSync<T>(folder: string, work: () => T): T {
  const tries = acquire(folder);
  let step;
  while (!(step = tries.next()).done) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, step.value);
  try {
    return work();
  } finally {
    removeFile(step.value);
  }
}
