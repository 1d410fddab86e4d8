import { AGENT_IDS, type AgentId } from '../core/agents.ts';
import type { Layout } from '../core/repo/layout.ts';
import type { RepoView } from '../core/repo/outputs.ts';
import { RENDERERS } from './all.ts';
import { realPathIn, withStubsAsLinks } from './reading/links.ts';
import { agentText, readAs } from './reading/documents.ts';
import { needsBlock } from './rule-digest.ts';

const ANY_TEXT = 'Rules.';

function withTextAdded(repo: RepoView, path: string): RepoView {
  const bytes = Buffer.from(`${agentText(repo, path) ?? ''}\n${ANY_TEXT} ${path}\n`);
  return { ...repo, read: (each) => (each === path ? bytes : repo.read(each)) };
}

function reads(agent: AgentId, repo: RepoView, file: string): boolean {
  return readAs(RENDERERS[agent], repo).some(({ realPath, always }) => always && realPath === file);
}

function placeBlock(own: RepoView, agents: readonly AgentId[]): Omit<Layout, 'links'> {
  const named = Object.values(RENDERERS).flatMap((renderer) => renderer.blockFile?.(own) ?? []);
  const block = realPathIn(own, named[0] ?? 'AGENTS.md');
  const repo = withTextAdded(own, block);
  const bridges: Layout['bridges'] = {};
  const readers = agents.filter((agent) => {
    const readsBlock = (added?: string): boolean => reads(agent, added ? withTextAdded(repo, added) : repo, block);
    const kind = RENDERERS[agent].bridge?.choose(own, block, readsBlock);
    if (kind) bridges[agent] = kind;
    return kind ? kind === 'import' : readsBlock();
  });
  return { block, readers, bridges };
}

/** The best layout for the user's own files. `own` shows the repo with everything of Valox's taken out. */
export function chooseLayout(own: RepoView, agents: readonly AgentId[]): Layout {
  // The layout is committed, so one person's local files must not shape it.
  const shared = withStubsAsLinks({
    read: (path) => (/\.local\.(md|json)$/.test(path) ? undefined : own.read(path)),
    list: (folder) => own.list(folder),
    linkTarget: (path) => own.linkTarget(path),
  });
  const chosen = AGENT_IDS.filter((agent) => agents.includes(agent));
  const links = chosen
    .flatMap((agent) => [RENDERERS[agent].skillFolders[0], RENDERERS[agent].ruleDigest?.importedBy ?? []].flat())
    .map((path) => [path, realPathIn(shared, path)] as const)
    .filter(([path, real]) => path !== real);
  const block = chosen.some(needsBlock) && placeBlock(shared, chosen);
  return { readers: [], bridges: {}, ...block, links: Object.fromEntries(links) };
}
