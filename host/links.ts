import { symlinkSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { makeFolder } from './files.ts';

/** Makes a relative symbolic link, and says whether it could: Windows may not allow one. */
export function tryLink(target: string, path: string): boolean {
  try {
    makeFolder(dirname(path));
    symlinkSync(relative(dirname(path), target), path);
    return true;
  } catch {
    return false;
  }
}
