import type { AgentId } from '../../core/agents.ts';
import type { Finding } from '../../core/findings.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { tryGit } from '../../host/git/run.ts';
import { findHookBlockers } from '../../renderers/index.ts';

/** What stops an agent's hooks in every clone. A personal settings file counts once git tracks it. */
export function blockersInEveryClone(root: string, view: RepoView, agents: readonly AgentId[]): Finding[] {
  const shared = findHookBlockers(view, agents, { local: false }).map(({ path }) => path);
  return findHookBlockers(view, agents, { local: true }).filter(
    ({ path = '' }) => shared.includes(path) || tryGit(root, ['ls-files', '--', path]),
  );
}
