// V8's compiled form of a script, kept in a file: compiling takes longer than the rest of a hook call or a short command.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Script } from 'node:vm';

/** Compiled code serves one V8 on one kind of processor. */
export const ENGINE = `${process.version}-${process.arch}`;

/**
 * V8 checks neither that its data is for this source nor that it is whole, and may crash on it. So the file holds a
 * `key` that stands for the source, and then the data twice, which is quicker to compare than to hash.
 */
export function readCompiled(file: string, key: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    const middle = (key.length + bytes.length) / 2;
    const data = bytes.subarray(key.length, middle);
    const hasKey = key.equals(bytes.subarray(0, key.length));
    return hasKey && data.length > 0 && data.equals(bytes.subarray(middle)) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** It holds only the functions that have run so far. `temporary` is in the same folder. */
export function writeCompiled(file: string, temporary: string, key: Buffer, script: Script, mode: number): void {
  const data = script.createCachedData();
  writeFileSync(temporary, Buffer.concat([key, data, data]), { mode });
  renameSync(temporary, file);
}
