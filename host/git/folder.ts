// Answers from the files in .git, for hooks, which start git only where they must.
import { join, resolve } from 'node:path';
import { findUp, isFolder, readText } from '../files.ts';
import { tryGit } from './run.ts';

export interface GitFolder {
  workTree: string;
  /** This work tree's own folder: HEAD and the index. */
  own: string;
  /** The folder that all worktrees share: refs, config, hooks and info. */
  common: string;
}

export function findGitFolder(start: string): GitFolder | undefined {
  const workTree = findUp(start, '.git');
  if (!workTree) return undefined;
  const dotGit = join(workTree, '.git');
  // In a worktree or a submodule, .git is a file that points to the real folder.
  const pointer = isFolder(dotGit) ? dotGit : /^gitdir: (.+)$/m.exec(readText(dotGit) ?? '')?.[1];
  if (!pointer) return undefined;
  const own = resolve(workTree, pointer);
  return { workTree, own, common: resolve(own, readText(join(own, 'commondir'))?.trim() ?? '.') };
}

/** Where a symbolic ref leads, below `prefix`. */
function followRef(git: GitFolder, folder: string, name: string, prefix: string): string | undefined {
  // The reftable format keeps refs in binary tables, which only git should read.
  const target = isFolder(join(git.common, 'reftable'))
    ? tryGit(git.workTree, ['--git-dir', git.own, 'symbolic-ref', '--quiet', name])
    : /^ref: (.+)$/m.exec(readText(join(folder, name)) ?? '')?.[1];
  return target?.startsWith(prefix) ? target.slice(prefix.length) : undefined;
}

export function currentBranch(git: GitFolder): string | undefined {
  return followRef(git, git.own, 'HEAD', 'refs/heads/');
}

/** The remote's default branch, as a clone records it. */
export function recordedDefaultBranch(git: GitFolder): string | undefined {
  return followRef(git, git.common, 'refs/remotes/origin/HEAD', 'refs/remotes/origin/');
}
