import type { Finding } from '../../core/findings.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { tryGit } from '../../host/git/run.ts';
import { findHookBlockers } from '../../renderers/index.ts';

/** What stops an agent's hooks in every clone. A personal settings file counts once git tracks it. */
export function blockersInEveryClone(root: string, view: RepoView, config: RepoConfig): Finding[] {
  const { agents } = config;
  // A private install has one clone, and is not to blame for the repo's own settings.
  if (config.private)
    return findHookBlockers(view, agents, { local: true }).map((finding) => ({ ...finding, severity: 'warning' }));
  const shared = findHookBlockers(view, agents, { local: false }).map(({ path }) => path);
  return findHookBlockers(view, agents, { local: true }).filter(
    ({ path = '' }) => shared.includes(path) || tryGit(root, ['ls-files', '--', path]),
  );
}
