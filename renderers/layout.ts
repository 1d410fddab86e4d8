import { posix } from 'node:path';
import { AGENT_IDS, type AgentId } from '../core/agents.ts';
import type { Layout } from '../core/repo/layout.ts';
import type { RepoView } from '../core/repo/outputs.ts';
import { RENDERERS } from './all.ts';
import { realPathIn, withStubsAsLinks } from './reading/links.ts';
import { agentText, readAs } from './reading/documents.ts';
import { needsBlock } from './rule-digest.ts';

const ANY_TEXT = 'Rules.';
const ANY_FILE = 'valox-imported.md';

function withTextAdded(repo: RepoView, path: string, text: string = `${ANY_TEXT} ${path}`): RepoView {
  const bytes = Buffer.from(`${agentText(repo, path) ?? ''}\n${text}\n`);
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

/** Whether a link or an import of the user's leads some other agent to the file that imports this one's rules. */
function isImportShared(own: RepoView, agent: AgentId): boolean {
  const digest = RENDERERS[agent].ruleDigest;
  if (!digest) return false;
  const importer = realPathIn(own, digest.importedBy);
  const imported = posix.join(posix.dirname(importer), ANY_FILE);
  const repo = withTextAdded(withTextAdded(own, imported), importer, `\n${digest.importText(ANY_FILE, false)}`);
  return AGENT_IDS.some((other) => other !== agent && reads(other, repo, imported));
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
  const hiddenImports = chosen.filter((agent) => isImportShared(shared, agent));
  return {
    readers: [],
    bridges: {},
    ...block,
    ...(hiddenImports.length > 0 && { hiddenImports }),
    links: Object.fromEntries(links),
  };
}
