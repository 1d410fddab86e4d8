import { join } from 'node:path';
import { exists, writeFile } from '../../host/files.ts';

/** The mode of a file that quotes transcripts. */
export const PRIVATE_FILE = 0o600;

/** Makes a folder that git ignores, even where the home folder is a dotfiles repo. */
export function privateFolder(folder: string): void {
  if (!exists(join(folder, '.gitignore'))) writeFile(join(folder, '.gitignore'), '*\n');
}
