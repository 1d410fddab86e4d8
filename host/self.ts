// This running copy of Valox: which build it is, where its files are, and how a person would start it.
import { delimiter, join, relative } from 'node:path';
import { quoteArgument } from '../core/text.ts';
import { realPath } from './files.ts';

declare const VALOX_BUILD: { version: string; id: string; vendored: boolean };

/** `vendored` is true in hook.cjs and valox.cjs, the bundles that wired repos and the plugin carry. */
export const BUILD = VALOX_BUILD;

/** The installed package, which holds the starter content. Meaningless in a vendored bundle. */
export const PACKAGE_ROOT = join(import.meta.dirname, '..');

/** The folder that holds this build's hook.cjs and valox.cjs. */
export const BUNDLE_FOLDER = BUILD.vendored ? import.meta.dirname : join(PACKAGE_ROOT, 'dist');

/** A command that starts `script` when typed in `cwd`, in any shell. */
export function nodeCommand(script: string, cwd: string): string {
  const nearby = relative(cwd, script);
  const path = nearby.startsWith('..') ? script : nearby;
  return `node ${quoteArgument(process.platform === 'win32' ? path.replaceAll('\\', '/') : path)}`;
}

/** What to type in `cwd` to run this Valox again: `valox` only where that name really leads here. */
export function selfCommand(cwd: string): string {
  if (BUILD.vendored) return nodeCommand(join(BUNDLE_FOLDER, 'valox.cjs'), cwd);
  const entry = join(BUNDLE_FOLDER, 'valox.js');
  // npm and npx put node_modules/.bin on PATH for one run only.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const launchers = process.platform === 'win32' ? 'node_modules/valox/dist/valox.js' : 'valox';
  return folders.some((folder) => realPath(join(folder, launchers)) === entry) ? 'valox' : nodeCommand(entry, cwd);
}
