import { symlinkSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { makeFolder, removeFile, rename, temporaryPath } from './files.ts';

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

/** Links beside the path and renames, so that the path is never empty. `target` is stored as it is given. */
export function replaceWithLink(path: string, target: string): void {
  const temporary = temporaryPath(path, process.pid);
  makeFolder(dirname(path));
  removeFile(temporary);
  symlinkSync(target, temporary);
  rename(temporary, path);
}
