import { dirname, join, relative, resolve, sep } from 'node:path';
import { warning } from '../../core/findings.ts';
import { quoteArgument } from '../../core/text.ts';
import { exists, listFolder, readText } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import type { DoctorCheck } from '../check.ts';

/** A worktree inside its own repo, as under .claude/worktrees/, where an agent also loads the outer checkout's rules. */
export const nestedWorktreesCheck: DoctorCheck = ({ root, session, watch }) => {
  const common = findGitFolder(root)?.common;
  if (!common) return [];
  const [main, records] = [dirname(common), join(common, 'worktrees')];
  watch(records);
  return listFolder(records)
    .map(({ name }) => dirname(resolve(records, name, readText(join(records, name, 'gitdir'))?.trim() ?? '.')))
    .filter(
      (worktree) =>
        worktree.startsWith(main + sep) && exists(join(worktree, '.git')) && (!session || worktree === root),
    )
    .map((worktree) => {
      const path = relative(main, worktree).split(sep).join('/');
      const outside = `${main}-${path.replace(/.*\//, '')}`;
      return warning(
        'nested-worktree',
        `The worktree ${path} lies inside this repo, so a session there can load each rule twice.`,
        {
          fix: `Move it out: \`git worktree move ${quoteArgument(worktree)} ${quoteArgument(outside)}\`.`,
        },
      );
    });
};
