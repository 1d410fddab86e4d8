// A commit of Valox's files alone, which leaves the user's staged and unstaged work as it is.
import { join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import type { Step } from '../../core/plan/step.ts';
import { exists, removeFile } from '../../host/files.ts';
import { currentBranch, findGitFolder } from '../../host/git/folder.ts';
import { fallbackIdentity, git, tryGit } from '../../host/git/run.ts';
import { isPrivateInstall } from '../repo/config.ts';

const UNDER_WAY = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];

export interface CommitOptions {
  /** A new branch to commit on, in place of the current one. */
  branch?: string;
  push?: boolean;
}

export function requireBranchName(branch: string, cwd: string): void {
  if (
    branch.startsWith('-') ||
    branch === 'HEAD' ||
    tryGit(cwd, ['check-ref-format', `refs/heads/${branch}`]) === undefined
  ) {
    throw new ValoxError(`"${branch}" is not a name that git allows for a branch.`);
  }
}

export function refuseMidMerge(root: string): void {
  const own = findGitFolder(root)?.own ?? root;
  if (UNDER_WAY.some((name) => exists(join(own, name))))
    throw new ValoxError('A merge, rebase or the like is under way.', 'Finish or abort it.');
}

function checkedOutBranch(root: string): string | undefined {
  const folder = findGitFolder(root);
  return folder && currentBranch(folder);
}

/** What differs from the last commit, staged or not: among `paths`, or anywhere. */
export function changedPaths(root: string, paths: readonly string[] = []): string[] {
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all'];
  // Windows limits the length of a command line, and hundreds of paths share a few tops.
  const tops = new Set(paths.map((path) => path.split('/')[0]!));
  const entries = git(root, ['--literal-pathspecs', 'status', ...flags, '--', ...tops]).split('\0');
  const changed = [...new Set(entries.filter(Boolean).map((entry) => entry.slice(3)))];
  return changed.filter((path) => paths.length === 0 || paths.some((asked) => `${path}/`.startsWith(`${asked}/`)));
}

/** Throws, before anything is written, if the commit could not be made or would take in some of the user's work. */
export function refuseUncommittable(
  root: string,
  steps: readonly Step[],
  left: { ours: string[]; edited: string[] },
  { branch }: CommitOptions,
): void {
  if (steps.length + left.ours.length === 0) return;
  const current = checkedOutBranch(root);
  if (!branch && !current)
    throw new ValoxError('HEAD is detached, so a commit would be on no branch.', 'Add --branch NAME.');
  if (
    branch &&
    branch !== current &&
    tryGit(root, ['show-ref', '--verify', '--quiet', `refs/heads/${branch}`]) !== undefined
  ) {
    throw new ValoxError(
      `The branch ${branch} exists already.`,
      'Switch to it, delete it, or give --branch another name.',
    );
  }
  const touched = [
    WIRED.config,
    ...steps.filter(({ subject }) => subject !== 'file').map(({ path }) => path),
    ...left.edited,
  ];
  const paths = changedPaths(root, touched).filter((path) => !left.ours.includes(path));
  if (paths.length === 0) return;
  throw new ValoxError(
    `${paths.join(', ')} has uncommitted changes, which the commit would take in.`,
    'Commit or stash them, or leave out --commit and --branch.',
  );
}

/** Gives the new commit's id. Call it inside `asOnlyWriter`. */
export function commitPaths(
  root: string,
  paths: readonly string[],
  message: string,
  { branch }: CommitOptions,
): string {
  if (isPrivateInstall(root)) throw new ValoxError('This is a private install, whose files are never committed.');
  if (branch && branch !== checkedOutBranch(root)) git(root, ['switch', '--quiet', '--create', branch]);
  git(root, ['update-index', '--add', '--remove', '-z', '--stdin'], { input: paths.join('\0') });
  const ours = new Set(paths);
  const staged = git(root, ['ls-files', '--stage', '-z'])
    .split('\0')
    .filter((entry) => ours.has(entry.slice(entry.indexOf('\t') + 1)));

  // `git commit --only` would take each mode from the disk, and so drop the run bits on Windows.
  const index = join(findGitFolder(root)?.own ?? root, 'valox-index');
  // A killed run may have left these.
  for (const path of [index, `${index}.lock`]) removeFile(path);
  const env = { GIT_INDEX_FILE: index };
  try {
    const head = tryGit(root, ['rev-parse', '--quiet', '--verify', 'HEAD']);
    if (head) git(root, ['read-tree', head], { env });
    const removals = head ? paths.map((path) => `0 ${'0'.repeat(head.length)}\t${path}`) : [];
    git(root, ['update-index', '-z', '--index-info'], { env, input: [...removals, ...staged, ''].join('\0') });
    // The repo's own hooks are not run: tools such as lint-staged stash and rewrite the very work that must stay untouched.
    git(root, ['commit', '--quiet', '--no-verify', '--message', message], {
      env: { ...env, ...fallbackIdentity(root) },
    });
  } finally {
    removeFile(index);
  }
  return git(root, ['rev-parse', 'HEAD']);
}
