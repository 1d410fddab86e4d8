// Node gives a child its input through a socket, and Codex's sandbox forbids closing one end of that, so the child
// would wait for ever. Input therefore goes through a nameless temporary file.
import { closeSync, openSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SpawnSyncOptions } from './start.ts';

type InputOptions = Pick<SpawnSyncOptions, 'stdio' | 'input' | 'timeout'>;

const PIPED_TIMEOUT_MS = 30_000;

function fileHolding(bytes: Uint8Array): number | undefined {
  const path = join(tmpdir(), `valox-input-${process.pid}-${Math.random().toString(36).slice(2)}`);
  let file: number | undefined;
  try {
    file = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    // Writing at a position leaves the file's own offset at the start, where the child will read.
    if (writeSync(file, bytes, 0, bytes.length, 0) === bytes.length) return file;
  } catch {
    // With no temporary folder to write in, the socket is all there is.
  }
  if (file !== undefined) closeSync(file);
  return undefined;
}

/** Calls `spawn` with the options that give a child `input`. */
export function withInput<T>(input: string | Uint8Array | undefined, spawn: (options: InputOptions) => T): T {
  if (!input?.length) return spawn({ stdio: ['ignore', 'pipe', 'pipe'] });
  if (process.platform === 'win32') return spawn({ input });
  const file = fileHolding(Buffer.from(input));
  if (file === undefined) return spawn({ input, timeout: PIPED_TIMEOUT_MS });
  try {
    return spawn({ stdio: [file, 'pipe', 'pipe'] });
  } finally {
    closeSync(file);
  }
}
