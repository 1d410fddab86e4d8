// The hook hashes one short line for each entry of its log, and node:crypto takes twice as long to load as this library.
import { sha256 as digest } from '@noble/hashes/sha2.js';

/** In hex. */
export function sha256(text: string): string {
  return Buffer.from(digest(Buffer.from(text))).toString('hex');
}
