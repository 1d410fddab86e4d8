// The state of a work tree: the id of the tree that `git add -A` would make. Only its folders are stored, not its files.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { linkStat } from '../../host/files.ts';
import { findGitFolder, type GitFolder } from '../../host/git/folder.ts';
import { withPrivateIndex } from '../../host/git/private-index.ts';
import { git } from '../../host/git/run.ts';
import { readStatus, type UncommittedFile, type WorkTreeStatus } from '../../host/git/status.ts';

/** A file past this is known by its size and time, and is not read. */
const LARGEST_HASHED = 32 * 1024 * 1024;
/** Where no ignore file names these, they would be read at every state. */
const INSTALLED = /(^|\/)(node_modules|__pycache__|\.pytest_cache|\.venv)\//;

export interface State extends WorkTreeStatus {
  tree: string;
}

/** New objects go to the first store. The others, and the repo's own objects, are only read. */
export function objectVariables(repo: GitFolder, ...stores: string[]): Record<string, string> {
  const [own = '', ...others] = [...stores, repo.common].map((folder) => join(folder, 'objects'));
  // In quotes, a path may hold the list's separator.
  const alternates = others.map((path) => JSON.stringify(path)).join(process.platform === 'win32' ? ';' : ':');
  return { GIT_OBJECT_DIRECTORY: own, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates, GIT_NO_LAZY_FETCH: '1' };
}

/** Text that changes whenever the file does, for one that git should not hash itself. */
function standIn({ path, dirtySubmodule }: UncommittedFile, repo: GitFolder, store: string): string | undefined {
  const full = join(repo.workTree, path);
  if (dirtySubmodule) return takeState(findGitFolder(full)!, store).tree;
  const stats = linkStat(full);
  return stats && stats.size > LARGEST_HASHED ? `${stats.size} ${stats.mtimeMs}` : undefined;
}

/** The tree of the user's index, with `files` as they are on disk. */
export function treeWith(repo: GitFolder, store: string, files: readonly UncommittedFile[]): string {
  const taken = files
    .filter(({ path, unstaged, untracked }) => unstaged && !path.endsWith('/') && !(untracked && INSTALLED.test(path)))
    .map((file) => ({ path: file.path, text: standIn(file, repo, store) }));
  return withPrivateIndex(store, join(repo.own, 'index'), (index) => {
    const run = (args: string[], lines: string[] = []): string =>
      git(repo.workTree, args, {
        env: { ...index, ...objectVariables(repo, store) },
        input: lines.map((line) => `${line}\0`).join(''),
      });
    const hashed = taken.filter(({ text }) => text === undefined).map(({ path }) => path);
    if (hashed.length > 0)
      run(['update-index', '--add', '--remove', '--replace', '--info-only', '-z', '--stdin'], hashed);
    if (hashed.length < taken.length) {
      const format = run(['rev-parse', '--show-object-format']);
      const entries = taken.flatMap(({ path, text }) =>
        text === undefined ? [] : `100644 ${createHash(format).update(text).digest('hex')}\t${path}`,
      );
      run(['update-index', '-z', '--index-info'], entries);
    }
    return run(['write-tree', '--missing-ok']);
  });
}

/** Equal contents give equal ids, whatever is staged or committed. Throws where git cannot read the repo. */
export function takeState(repo: GitFolder, store: string): State {
  const status = readStatus(repo.workTree);
  return { ...status, tree: treeWith(repo, store, status.files) };
}
