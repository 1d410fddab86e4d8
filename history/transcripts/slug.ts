import { join } from 'node:path';
import { isFolder, listFolder } from '../../host/files.ts';

export function projectSlug(path: string): string {
  return path
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .join('-');
}

function search(folder: string, rest: string): string | undefined {
  if (rest === '') return folder;
  for (const { name } of listFolder(folder)) {
    const part = projectSlug(name);
    const path = join(folder, name);
    const found =
      part && `${rest}-`.startsWith(`${part}-`) && isFolder(path) && search(path, rest.slice(part.length + 1));
    if (found) return found;
  }
  return undefined;
}

/** The folder on this computer whose path, with its punctuation lost, reads `slug`. */
export function folderOfSlug(slug: string): string | undefined {
  const words = projectSlug(slug);
  try {
    return process.platform === 'win32' ? search(`${words[0]}:\\`, words.slice(2)) : search('/', words);
  } catch {
    return undefined;
  }
}
