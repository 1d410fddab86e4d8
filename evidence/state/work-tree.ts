// What the gates ask of git. Starting a process is slow, so hooks import this only at a stop or a commit.
import { dirname, join } from 'node:path';
import type { ChangedFile } from '../gates/unseen-edits.ts';
import { linkStat } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';

function names(output: string | undefined): string[] {
  return output?.split('\0').filter(Boolean) ?? [];
}

/** Every file that differs from HEAD. A deleted one takes the time of its folder. */
export function changedFiles(root: string): ChangedFile[] {
  const prefix = tryGit(root, ['rev-parse', '--show-prefix']) ?? '';
  return names(tryGit(root, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--', '.'])).map(
    (line) => {
      const path = line.slice(3 + prefix.length);
      const stats = linkStat(join(root, path)) ?? linkStat(dirname(join(root, path)));
      return { path, changedAt: stats?.ctimeMs ?? 0, staged: !' ?'.includes(line[0]!), untracked: line[0] === '?' };
    },
  );
}

export function ignoredFiles(root: string, paths: readonly string[]): Set<string> {
  return new Set(names(tryGit(root, ['check-ignore', '-z', '--stdin'], { input: paths.join('\0') })));
}

/** Empty before the first commit. */
export function headCommit(folder: string): string {
  return tryGit(folder, ['rev-parse', '--quiet', '--verify', 'HEAD']) ?? '';
}

export function filesOfCommit(folder: string, commit: string): string[] {
  return names(
    tryGit(folder, ['diff-tree', '--root', '--no-commit-id', '--name-only', '--relative', '-r', '-z', commit]),
  );
}
