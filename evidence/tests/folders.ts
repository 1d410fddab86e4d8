import { posix } from 'node:path';

/** A path from the project's root, with `..` worked out. One outside the project starts with `..`. */
export function within(folder: string, path: string): string {
  return posix.join(folder, path.replaceAll('\\', '/')).replace(/^\.$|^\.\/$|\/$/, '');
}

export function contains(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** `folder` and each one above it, nearest first. */
export function upwards(folder: string): string[] {
  const parts = folder.split('/').filter(Boolean);
  return [...parts.map((_, at) => parts.slice(0, parts.length - at).join('/')), ''];
}

export function parentFolder(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
