import { sha256 } from './sha256.ts';

/** An id from a payload, or a project's name, as one safe part of a file name. */
export function safeName(id: string): string {
  return /^[\w-]{1,80}$/.test(id) ? id : sha256(id.slice(0, 1000)).slice(0, 32);
}
