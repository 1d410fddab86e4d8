import { dirname, join, relative, resolve, sep } from 'node:path';
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import { warning } from '../../core/findings.ts';
import { quoteArgument } from '../../core/text.ts';
import { exists, listFolder, readText } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import type { DoctorCheck } from '../check.ts';

/** An agent that makes worktrees of its own knows to load each rule once in them. */
const AGENTS_OWN = AGENT_IDS.flatMap((id) => AGENTS[id].worktrees ?? []);

/** A worktree inside its own repo, where an agent may also load the outer checkout's rules. */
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
    .filter((worktree) => !AGENTS_OWN.some((folder) => worktree.startsWith(join(main, folder) + sep)))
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
