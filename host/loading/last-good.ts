// Valox's files as they were last committed whole, for while a merge leaves those on disk in pieces. The launchers use
// this before the runtime is loaded, so it needs only Node.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { findGit } from './search-path.ts';

const CONFIG = '.valox.json';
const MOST_COMMITS_BACK = 20;

/** What is being merged in, whichever command does it. */
export const INCOMING = ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD'];

export function hasConflictMarkers(text: string): boolean {
  return /^<{7,} /m.test(text) && /^>{7,} /m.test(text);
}

/** It reads the text and not the JSON, which halfway through a merge does not parse and may name two builds. */
export function buildsNamedIn(text: string): string[] {
  return [...text.matchAll(/"build"\s*:\s*"([\w.-]+\+\w+)"/g)].map(([, build]) => build!);
}

/** Undefined where that revision has no such file. `path` is from `root`. */
export function readCommitted(root: string, revision: string, path: string): Buffer | undefined {
  const git = findGit(root);
  if (!git) return undefined;
  const { status, stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync(git, ['cat-file', 'blob', `${revision}:./${path.replaceAll('\\', '/')}`], {
      cwd: root,
      maxBuffer: Infinity,
      windowsHide: true,
    });
  return status === 0 ? stdout : undefined;
}

/** HEAD, unless the conflict markers were committed too. */
export function lastGoodRevision(root: string): string {
  const revisions = Array.from({ length: MOST_COMMITS_BACK }, (_, back) => `HEAD~${back}`);
  return revisions.find((each) => !hasConflictMarkers(String(readCommitted(root, each, CONFIG)))) ?? 'HEAD';
}

/** Where two builds meet, the newer version serves: it can read what either side holds. */
function newestRevision(root: string): string {
  const version = (revision: string): string =>
    buildsNamedIn(String(readCommitted(root, revision, CONFIG)))[0]?.split('+')[0] ?? '';
  return [lastGoodRevision(root), ...INCOMING].reduce((best, each) =>
    version(each).localeCompare(version(best), 'en', { numeric: true }) > 0 ? each : best,
  );
}

/** Reads the runtime's files below `folder` so that all come from one build. */
export function runtimeReader(folder: string): (path: string) => Buffer {
  if (basename(folder) !== '.valox') return (path) => readFileSync(path);
  const root = dirname(folder);
  // A link may lead to a pipe, which would never end.
  const config = statSync(join(root, CONFIG), { throwIfNoEntry: false })?.isFile()
    ? readFileSync(join(root, CONFIG), 'utf8')
    : '';
  const isMixed = new Set(buildsNamedIn(config)).size > 1;
  let revision: string | undefined;
  const fromGit = (path: string): Buffer | undefined =>
    readCommitted(root, (revision ??= newestRevision(root)), relative(root, path));
  return (path) => {
    const bytes = (isMixed && fromGit(path)) || readFileSync(path);
    return (bytes.includes('\n<<<<<<< ') && fromGit(path)) || bytes;
  };
}
