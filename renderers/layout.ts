import { AGENT_IDS, type AgentId } from '../core/agents.ts';
import type { Layout } from '../core/repo/layout.ts';
import type { RepoView } from '../core/repo/outputs.ts';
import { CLAUDE_MARKER } from './agents/claude.ts';
import { codexFile } from './agents/codex.ts';
import { RENDERERS } from './all.ts';
import { realPathIn, withStubsAsLinks } from './links.ts';
import { hasContent } from './markdown.ts';
import { agentText, readAs } from './reading.ts';

const ANY_TEXT = 'Rules.';

function withTextAdded(repo: RepoView, path: string): RepoView {
  const bytes = Buffer.from(`${agentText(repo, path) ?? ''}\n${ANY_TEXT} ${path}\n`);
  return { ...repo, read: (each) => (each === path ? bytes : repo.read(each)) };
}

function reads(agent: AgentId, repo: RepoView, file: string): boolean {
  return readAs(RENDERERS[agent], repo).some(({ realPath, always }) => always && realPath === file);
}

function placeBlock(own: RepoView, agents: readonly AgentId[]): Omit<Layout, 'links'> {
  const block = realPathIn(own, codexFile(own));
  const repo = withTextAdded(own, block);
  const readers = agents.filter((agent) => reads(agent, repo, block));
  if (!readers.includes('claude')) return { block, readers };
  // Rule files suit Claude Code best, but hiding the block from it must not hide anything of the user's.
  const canHide =
    !hasContent(agentText(own, block) ?? '') &&
    realPathIn(own, CLAUDE_MARKER) === CLAUDE_MARKER &&
    !reads('claude', withTextAdded(repo, CLAUDE_MARKER), block);
  return canHide
    ? { block, readers: readers.filter((agent) => agent !== 'claude'), claude: 'marker' }
    : { block, readers, claude: 'import' };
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
    .map((agent) => RENDERERS[agent].skillFolders[0])
    .map((folder) => [folder, realPathIn(shared, folder)] as const)
    .filter(([folder, real]) => folder !== real);
  const needsBlock = chosen.some((agent) => !RENDERERS[agent].ruleFiles);
  return { readers: [], ...(needsBlock && placeBlock(shared, chosen)), links: Object.fromEntries(links) };
}
