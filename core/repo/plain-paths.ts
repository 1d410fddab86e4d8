// Where what agents need from .valox/ goes when a repo is ejected, and how text that names it then reads.
import { toBuffer, isBinary } from '../text.ts';

/** No agent loads these by itself. `docs` is as short as `rules`, since a longer index could pass Codex's cut. */
const PLAIN_FOLDERS: Record<string, string> = { rules: 'docs', scripts: 'scripts', licences: 'licences' };
const IN_VALOX_FOLDER = /(?<![\w~-]|~[\\/])\.valox([\\/])(rules|scripts|licences)\b/g;

/** `suffix` tells the folders from others of these names that the repo has. */
export function withPlainPaths(text: string, suffix: string = ''): string {
  return text
    .replace(IN_VALOX_FOLDER, (_all, slash: string, name: string) => `.agents${slash}${PLAIN_FOLDERS[name]}${suffix}`)
    .replace(/\bnode \.valox\/valox\.cjs\b/g, 'valox');
}

/** Edits a file as Latin-1, one character a byte, so that all else survives in any encoding. */
export function editBytes(bytes: Uint8Array, edit: (text: string) => string): Uint8Array {
  return isBinary(bytes) ? bytes : Buffer.from(edit(toBuffer(bytes).toString('latin1')), 'latin1');
}
