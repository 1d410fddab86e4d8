// Standard output and error. Node's streams for them take longer to set up than a short command takes to print.
import { isatty } from 'node:tty';
import { errorCode } from './files.ts';
import { writeOutput } from './hook-process.ts';

export interface Sink {
  isTTY: boolean;
  write(text: string): unknown;
}

function createSink(descriptor: 1 | 2): Sink {
  const isTTY = isatty(descriptor);
  function write(text: string): unknown {
    // A Windows console shows Unicode only through the stream.
    if (isTTY) return (descriptor === 1 ? process.stdout : process.stderr).write(text);
    try {
      return writeOutput(text, descriptor);
    } catch (thrown) {
      // A reader such as `head` may close the pipe early.
      if (!['EPIPE', 'EOF', 'EBADF'].includes(errorCode(thrown) ?? '')) throw thrown;
      return undefined;
    }
  }
  return { isTTY, write };
}

export const STDOUT = createSink(1);
export const STDERR = createSink(2);
