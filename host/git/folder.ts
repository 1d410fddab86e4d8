// Answers from the files in .git, for hooks, which cannot afford to start git.
import { join, resolve } from 'node:path';
import { findUp, isFolder, readText } from '../files.ts';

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

export function currentBranch({ own }: GitFolder): string | undefined {
  const branch = /^ref: refs\/heads\/(.+)$/m.exec(readText(join(own, 'HEAD')) ?? '')?.[1];
  // The reftable format leaves this placeholder in HEAD.
  return branch === '.invalid' ? undefined : branch;
}
