// File operations for a log that many short processes append to at once.
import { accessSync, closeSync, constants, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { quietly } from '../core/quietly.ts';
import { errorCode, removeFolder, removeIfEmpty, stat } from './files.ts';
import { patiently, pause } from './held-files.ts';

/** A holder needs about a millisecond, so a lock this old belongs to a process that was killed. */
const STALE_MS = 3000;
const PATIENCE_MS = 6000;

function tryLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (thrown) {
    const code = errorCode(thrown);
    if (code === 'ENOENT') mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    // Windows answers EPERM while another process is removing the folder.
    else if (code !== 'EEXIST' && !(code === 'EPERM' && process.platform === 'win32')) throw thrown;
    else if (Math.abs(Date.now() - (quietly(() => stat(lock))?.mtimeMs ?? Date.now())) > STALE_MS) removeFolder(lock);
    else pause(1 + Math.random() * 8);
    return false;
  }
}

/** proper-lockfile works the same way, but loading it would cost more than the rest of the call. */
export function withBriefLock<T>(lock: string, work: () => T): T {
  const start = Date.now();
  for (;;) {
    try {
      if (tryLock(lock)) break;
    } catch (thrown) {
      // Another waiter cleared the same stale lock first.
      if (errorCode(thrown) !== 'ENOENT') throw thrown;
    }
    if (Date.now() - start > PATIENCE_MS) throw new Error(`${lock} stayed locked`);
  }
  try {
    return work();
  } finally {
    removeIfEmpty(lock);
  }
}

/** Whether a path is there and refuses writes. */
export function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return false;
  } catch (thrown) {
    return errorCode(thrown) !== 'ENOENT';
  }
}

function withFile<T>(path: string, flags: number | string, use: (descriptor: number) => T): T {
  const descriptor = patiently('open', path, () => openSync(path, flags, 0o600));
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function appendText(path: string, text: string): void {
  withFile(path, 'a', (descriptor) => writeSync(descriptor, text));
}

/** Writes over the start of a file. Truncating or renaming would make some file systems flush to disk. */
export function overwrite(path: string, text: string): void {
  withFile(path, constants.O_WRONLY | constants.O_CREAT, (descriptor) => writeSync(descriptor, text, 0));
}

export function readRange(path: string, start: number, end: number): string {
  const bytes = Buffer.alloc(end - start);
  return bytes.toString(
    'utf8',
    0,
    withFile(path, 'r', (descriptor) => readSync(descriptor, bytes, { position: start })),
  );
}
