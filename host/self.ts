// This running copy of Valox: which build it is, where its files are, and how a person would start it.
import { basename, delimiter, join, relative } from 'node:path';
import { quietly } from '../core/quietly.ts';
import { quoteArgument } from '../core/text.ts';
import { readText, realPath } from './files.ts';
import { buildsNamedIn } from './loading/last-good.ts';

declare const VALOX_BUILD: { version: string; vendored: boolean; files: string; folder: string };

/** The folder that holds this build's hook.cjs and valox.cjs: `dist`, a repo's `.valox`, or the plugin's `runtime`. */
export const BUNDLE_FOLDER = join(import.meta.dirname, VALOX_BUILD.folder);

/** The installed package, which holds the starter content. Meaningless in a vendored copy. */
export const PACKAGE_ROOT = join(BUNDLE_FOLDER, '..');

/** Beside the installed CLI's and the plugin's runtime, it names their build. A wired repo has `.valox.json` for that. */
export const BUILD_FILE = 'build.json';

let recorded: string[] | undefined;

export const BUILD = {
  version: VALOX_BUILD.version,
  /** True in the runtime that wired repos and the plugin carry. */
  vendored: VALOX_BUILD.vendored,
  /** The runtime's files, below BUNDLE_FOLDER. */
  get files(): string[] {
    return VALOX_BUILD.files.split(' ');
  },
  /** What this copy is said to be. No id is stamped in the code, where it would add to every patch. */
  get recorded(): string[] {
    const file = basename(BUNDLE_FOLDER) === '.valox' ? '../.valox.json' : BUILD_FILE;
    return (recorded ??= buildsNamedIn(readText(join(BUNDLE_FOLDER, file)) ?? ''));
  },
  /** Keeps apart what different builds cache. */
  get id(): string {
    return BUILD.recorded[0] ?? BUILD.version;
  },
};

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
  return folders.some((folder) => quietly(() => realPath(join(folder, launchers))) === entry)
    ? 'valox'
    : nodeCommand(entry, cwd);
}
