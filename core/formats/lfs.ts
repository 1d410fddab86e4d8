import { toBuffer } from '../text.ts';

/** What git holds in place of a file that is kept in Git LFS. */
export function isLfsPointer(bytes: Uint8Array): boolean {
  return (
    bytes.length < 1024 &&
    /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n[^]*^oid sha256:/m.test(toBuffer(bytes).toString())
  );
}
