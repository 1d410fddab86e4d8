// What hook.cjs needs from its process. Node's streams take longer to load than a whole call, so it uses descriptors.
import { readSync, writeSync } from 'node:fs';
import { errorCode } from './files.ts';
import { pause } from './held-files.ts';

/** A pipe that the agent left non-blocking answers EAGAIN until the other end catches up. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (thrown) {
      if (errorCode(thrown) !== 'EAGAIN') throw thrown;
      pause(2);
    }
  }
}

/** Standard input, or its first `limit` bytes. The rest is drained, so that the writer sees no broken pipe. */
export function readInput(limit: number): { bytes: Buffer; whole: boolean } {
  const chunks: Buffer[] = [];
  let total = 0;
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(64 * 1024);
      const size = whenReady(() => readSync(0, chunk));
      if (size === 0) break;
      if (total < limit) chunks.push(chunk.subarray(0, size));
      total += size;
    }
  } catch {
    // Windows ends a pipe with an error, and a closed input is an empty one.
  }
  return { bytes: Buffer.concat(chunks), whole: total <= limit };
}

export function writeOutput(text: string, descriptor: 1 | 2 = 1): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(descriptor, bytes, done));
}
