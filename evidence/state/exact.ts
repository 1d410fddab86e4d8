// A state that holds its files: their bytes and run bits as on disk, in a store that needs nothing of the user's repo.
import { dirname, join } from 'node:path';
import { cached } from '../../core/cached.ts';
import { exists, isReadable, linkStat, makeFolder, writeFile } from '../../host/files.ts';
import { withPrivateIndex } from '../../host/git/private-index.ts';
import { git, runGit } from '../../host/git/run.ts';

export interface LeftOut {
  /** From the work tree's root. A whole folder ends in a slash. */
  path: string;
  /** `repo` is a submodule or a nested repo. `over-budget` did not fit in `mostBytes` or `mostFiles`. */
  why: 'ignored' | 'huge' | 'over-budget' | 'repo' | 'unreadable';
}

export interface ExactState {
  tree: string;
  files: number;
  bytes: number;
  leftOut: LeftOut[];
}

export interface ExactRequest {
  workTree: string;
  /** A folder of the caller's. It becomes a bare repo, and deleting it deletes every state in it. */
  store: string;
  /** Files and folders from the work tree's root, taken literally. `.` is all of it. */
  paths: readonly string[];
  largestFile: number;
  mostBytes: number;
  mostFiles?: number;
  /** Given the files at `paths`, names those to keep instead, the most precious first. */
  choose?(files: string[]): string[];
}

export interface KeptFile {
  path: string;
  kind: 'file' | 'executable' | 'link';
  /** Equal ids are equal bytes. */
  blob: string;
}

/** More than this may not fit on a command line. */
const MOST_PATHSPECS = 50;

function prepareStore(store: string): void {
  if (exists(join(store, 'HEAD'))) return;
  makeFolder(join(store, 'refs'));
  // This file outranks every .gitattributes, so no line ending is converted and no filter runs.
  writeFile(join(store, 'info/attributes'), '* -text -eol -filter -ident -working-tree-encoding\n');
  const config = `[core]\nfileMode = ${process.platform !== 'win32'}\nsymlinks = true\nignoreCase = false\ncompression = 1\n`;
  writeFile(join(store, 'config'), config);
  writeFile(join(store, 'HEAD'), 'ref: refs/heads/none\n');
}

function listFiles(workTree: string, paths: readonly string[], flags: readonly string[]): string[] {
  const wanted = new Set(paths.map((path) => path.replace(/\/$/, '')));
  const isWanted = (path: string): boolean =>
    path.split('/').some((_, at, parts) => wanted.has(parts.slice(0, at + 1).join('/')));
  const isFew = paths.length <= MOST_PATHSPECS;
  const args = ['ls-files', '-z', '--exclude-standard', ...flags, '--', ...(isFew ? paths : [])];
  const listed = git(workTree, args, { env: { GIT_LITERAL_PATHSPECS: '1' }, timeoutMs: 5000 }).split('\0');
  return [...new Set(listed)].filter((path) => path !== '' && (isFew || wanted.has('.') || isWanted(path)));
}

export function takeExactState(request: ExactRequest): ExactState {
  const { workTree, store, paths, largestFile, mostBytes, mostFiles = Infinity } = request;
  // A tracked file whose folder has become a link is gone, whatever the link leads to.
  const isRealFolder: (folder: string) => boolean = cached(
    (folder) => folder === '.' || (isRealFolder(dirname(folder)) && !!linkStat(join(workTree, folder))?.isDirectory()),
  );
  const list = (...flags: string[]): string[] => (paths.length > 0 ? listFiles(workTree, paths, flags) : []);
  const leftOut = list('--others', '--ignored', '--directory').map((path): LeftOut => ({ path, why: 'ignored' }));
  const kept: string[] = [];
  let bytes = 0;
  const files = list('--cached', '--others');
  for (const path of request.choose?.(files) ?? files) {
    const stats = isRealFolder(dirname(path)) ? linkStat(join(workTree, path)) : undefined;
    if (!stats) {
      // A name that is not UTF-8 does not survive being read as text.
      if (path.includes('\uFFFD')) leftOut.push({ path, why: 'unreadable' });
    } else if (stats.isDirectory()) {
      if (exists(join(workTree, path, '.git'))) leftOut.push({ path, why: 'repo' });
    } else if (stats.size > largestFile) leftOut.push({ path, why: 'huge' });
    else if (!stats.isSymbolicLink() && !(stats.isFile() && isReadable(join(workTree, path))))
      leftOut.push({ path, why: 'unreadable' });
    else if (bytes + stats.size > mostBytes || kept.length >= mostFiles) leftOut.push({ path, why: 'over-budget' });
    else {
      kept.push(path);
      bytes += stats.size;
    }
  }
  const tree = withPrivateIndex(store, undefined, (index) => {
    prepareStore(store);
    const env = { ...index, GIT_DIR: store, GIT_WORK_TREE: workTree };
    const input = kept.map((path) => `${path}\0`).join('');
    git(workTree, ['update-index', '--add', '--remove', '-z', '--stdin'], { env, input });
    return git(workTree, ['write-tree'], { env });
  });
  return { tree, files: kept.length, bytes, leftOut };
}

export function keptFiles(store: string, tree: string): KeptFile[] {
  const lines = git(store, ['ls-tree', '-r', '-z', tree], { env: { GIT_DIR: store } }).split('\0');
  return lines.filter(Boolean).map((line) => {
    const [, mode, blob = '', path = ''] = /^(\d+) blob (\w+)\t([^]*)$/.exec(line) ?? [];
    return { path, blob, kind: mode === '120000' ? 'link' : mode === '100755' ? 'executable' : 'file' };
  });
}

/** The bytes of each blob, in order; for a link, its target. */
export function keptBytes(store: string, blobs: readonly string[]): Buffer[] {
  const input = blobs.map((blob) => `${blob}\n`).join('');
  const { stdout, stderr } = runGit(store, ['cat-file', '--batch=%(objectsize)'], { env: { GIT_DIR: store }, input });
  let at = 0;
  return blobs.map((blob) => {
    const start = stdout.indexOf('\n', at) + 1;
    const size = Number(stdout.toString('latin1', at, start) || NaN);
    if (Number.isNaN(size)) throw new Error(`${store} has lost the object ${blob}. ${stderr}`.trim());
    at = start + size + 1;
    return stdout.subarray(start, start + size);
  });
}
