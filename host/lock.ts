// A lock between processes. Libraries for this wait seconds to call a killed holder's lock stale; a process id tells at once.
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ValoxError } from '../core/findings.ts';
import { quietly } from '../core/quietly.ts';
import { errorCode, listFolder, removeFile, stat } from './files.ts';
import { pause } from './held-files.ts';
import { holdClaim, holderMark, isHolderAlive } from './lock-holder.ts';

const PATIENCE_MS = 60_000;
// A claim expires where its holder cannot be told for certain: on another host, or by a process id alone.
const LONGEST_HOLD_MS = 10 * 60_000;

function liveRival(folder: string, own: string, host: string): string | undefined {
  return listFolder(folder)
    .map(({ name }) => name)
    .filter((name) => name.startsWith('lock+') && name !== own)
    .find((name) => {
      const [, processId, , theirHost, mark] = name.split('+');
      const path = join(folder, name);
      const expired = Date.now() - (quietly(() => stat(path))?.mtimeMs ?? 0) > LONGEST_HOLD_MS;
      const live = theirHost === host ? (!!mark || !expired) && isHolderAlive(path, Number(processId), mark) : !expired;
      if (!live) removeFile(path);
      return live;
    });
}

/** Gives the function that withdraws it. */
function claim(path: string, tries: number = 5): () => void {
  try {
    const letGo = holdClaim(path);
    return () => {
      letGo();
      removeFile(path);
    };
  } catch (thrown) {
    // The last holder may remove the empty folder at just this moment, which Windows reports as EPERM.
    if (!['ENOENT', 'EPERM'].includes(errorCode(thrown) ?? '') || tries === 0) throw thrown;
    pause(10);
    return claim(path, tries - 1);
  }
}

/** Yields each pause to wait out, and returns the release. Each claims first and looks second, so two can never both go ahead. */
function* acquire(folder: string): Generator<number, () => void> {
  const host = hostname().replace(/\W/g, '-');
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    // A new name each time, so that a rival that found the last one withdrawn does not remove this one.
    const own = `lock+${process.pid}+${Math.random().toString(36).slice(2)}+${host}+${holderMark()}`;
    const withdraw = claim(join(folder, own));
    const rival = liveRival(folder, own, host);
    if (!rival) return withdraw;
    withdraw();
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
    step.value();
  }
}

/** As `withLock`, but it blocks this thread while it waits. */
export function withLockSync<T>(folder: string, work: () => T): T {
  const tries = acquire(folder);
  let step;
  while (!(step = tries.next()).done) pause(step.value);
  try {
    return work();
  } finally {
    step.value();
  }
}
