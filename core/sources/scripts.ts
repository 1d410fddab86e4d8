// A script that was written on Windows has no run bit and may have a BOM or CRLF, and each of these stops it on Linux.
import type { FileOutput } from '../repo/outputs.ts';
import { withoutCheckoutCr } from '../repo/manifest.ts';
import { toBuffer } from '../text.ts';
import type { SourceFile } from './model.ts';

/** A Rust file may start with `#![`. */
function hasShebang(bytes: Uint8Array): boolean {
  return /^\uFEFF?#! ?\//.test(toBuffer(bytes).toString('utf8', 0, 8));
}

export function isRunnable({ bytes, executable }: Pick<SourceFile, 'bytes' | 'executable'>): boolean {
  return executable || hasShebang(bytes);
}

function withoutBom(script: Buffer): Buffer {
  return script.subarray(script.indexOf('#!'));
}

/** A source's file as a repo gets it. */
export function asDelivered(file: SourceFile): Pick<FileOutput, 'content' | 'executable'> {
  const content = hasShebang(file.bytes) ? withoutBom(withoutCheckoutCr(file.bytes)) : file.bytes;
  return { content, executable: isRunnable(file) };
}
