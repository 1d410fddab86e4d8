import { closeSync, openSync, readSync } from 'node:fs';
import { utf16Encoding } from '../core/text.ts';
import { patiently } from './held-files.ts';

const NEWLINE = 10;

export interface LineReader {
  /** Moves to the next line; false at the end of the file. */
  next(): boolean;
  /** The current line, or at most its first `bytes` bytes. Undefined for a line past the size limit. */
  text(bytes?: number): string | undefined;
  /** The line's last byte before its line ending. */
  lastByte(): number | undefined;
  /** The last line of a file that does not end with a line ending. */
  isUnterminated(): boolean;
  bytesRead(): number;
}

/** Fills `target` from the file, in UTF-8 whatever the file's encoding. The file is open only during a read. */
function fileSource(path: string): { read(target: Buffer): number; position(): number } {
  let position = 0;
  let utf16: InstanceType<typeof TextDecoder> | undefined;

  function readRaw(target: Buffer): number {
    const file = patiently('open', path, () => openSync(path, 'r'));
    try {
      const size = readSync(file, target, 0, target.length, position);
      position += size;
      return size;
    } finally {
      closeSync(file);
    }
  }

  function read(target: Buffer): number {
    if (utf16) {
      // Two bytes of UTF-16 take at most three in UTF-8.
      const size = readRaw(target.subarray(0, target.length >> 1));
      return size === 0 ? 0 : target.write(utf16.decode(target.subarray(0, size), { stream: true }));
    }
    const isFirst = position === 0;
    const size = readRaw(target);
    if (!isFirst || size < 3) return size;
    const encoding = utf16Encoding(target);
    if (encoding) {
      utf16 = new TextDecoder(encoding);
      position = 0;
      return read(target);
    }
    // A byte order mark becomes white space, which JSON allows.
    if (target[0] === 0xef && target[1] === 0xbb && target[2] === 0xbf) target.fill(' ', 0, 3);
    return size;
  }

  return { read, position: () => position };
}

/** Reads a file of any size line by line, in constant memory. It holds nothing open, so it needs no closing. */
export function readLines(path: string, chunkBytes: number, longestLine: number): LineReader {
  const source = fileSource(path);
  const chunk = Math.max(chunkBytes, 1024);
  const usual = Buffer.allocUnsafe(chunk);
  let buffer = usual;
  let filled = buffer.subarray(0, 0);
  let [start, end] = [0, -1];
  let isOversized = false;
  let isAtEnd = false;

  /** Moves the unfinished line to the front, in a buffer with room to spare, and reads on. */
  function refill(): void {
    if (filled.length - start > longestLine) [isOversized, start] = [true, filled.length];
    const kept = filled.length - start;
    const target = kept <= chunk / 2 ? usual : kept <= buffer.length / 2 ? buffer : Buffer.allocUnsafe(kept * 2);
    buffer.copy(target, 0, start, filled.length);
    const size = source.read(target.subarray(kept));
    [buffer, filled, start, isAtEnd] = [target, target.subarray(0, kept + size), 0, size === 0];
  }

  function next(): boolean {
    if (isAtEnd) return false;
    start = end + 1;
    isOversized = false;
    end = filled.indexOf(NEWLINE, start);
    while (end < 0 && !isAtEnd) {
      refill();
      end = filled.indexOf(NEWLINE);
    }
    if (end < 0) end = filled.length;
    isOversized ||= end - start > longestLine;
    return !isAtEnd || end > start || isOversized;
  }

  return {
    next,
    text(bytes) {
      if (isOversized) return undefined;
      return bytes === undefined
        ? buffer.toString('utf8', start, end)
        : buffer.toString('latin1', start, Math.min(end, start + bytes));
    },
    lastByte: () => buffer[buffer[end - 1] === 13 ? end - 2 : end - 1],
    isUnterminated: () => isAtEnd,
    bytesRead: () => source.position(),
  };
}

const SEARCH = { chunk: 256 * 1024, longestLine: 16 * 1024 };

/** The short lines that hold `marker`, found without decoding the rest of the file. */
export function linesHolding(path: string, marker: string): string[] {
  const source = fileSource(path);
  const buffer = Buffer.allocUnsafe(SEARCH.chunk);
  const lines: string[] = [];
  for (let [kept, size] = [0, source.read(buffer)]; size > 0; size = source.read(buffer.subarray(kept))) {
    const filled = buffer.subarray(0, kept + size);
    const whole = filled.lastIndexOf(NEWLINE) + 1;
    for (let at = filled.indexOf(marker); at >= 0 && at < whole; at = filled.indexOf(marker, at + 1)) {
      const [start, end] = [filled.lastIndexOf(NEWLINE, at) + 1, filled.indexOf(NEWLINE, at)];
      if (end - start <= SEARCH.longestLine) lines.push(filled.toString('utf8', start, end));
    }
    kept = filled.length - whole <= SEARCH.longestLine ? filled.copy(buffer, 0, whole) : 0;
  }
  return lines;
}
