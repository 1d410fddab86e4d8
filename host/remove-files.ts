import { dirname, join } from 'node:path';
import { exists, removeFile, removeIfEmpty } from './files.ts';

/** Removes each file in turn, with the folders below `root` that this leaves empty. */
export function removeFiles(root: string, paths: readonly string[]): void {
  for (const path of paths) {
    removeFile(join(root, path));
    let folder = dirname(path);
    while (folder !== '.' && (removeIfEmpty(join(root, folder)) || !exists(join(root, folder))))
      folder = dirname(folder);
  }
}
