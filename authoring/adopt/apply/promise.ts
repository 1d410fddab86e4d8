// Holds a move to its promise for the text that stays in the repo. That each source arrives is `converge`'s check.
import { AGENT_NAMES, type AgentId } from '../../../core/agents.ts';
import { cached } from '../../../core/cached.ts';
import { viewAfter } from '../../../core/plan/plan.ts';
import type { Step } from '../../../core/plan/step.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { RENDERERS } from '../../../renderers/all.ts';
import { agentText, readAs } from '../../../renderers/reading/documents.ts';
import { comparableLines } from '../plan/lines.ts';
import type { Cut } from './cut.ts';

const VALOX_FILE = /(^|\/)valox(-machine)?[/.]/;
const VALOX_BLOCK = /<!-- valox:begin[^]*<!-- valox:end -->/;

const ownLines = (text: string): string[] => comparableLines(text.replace(VALOX_BLOCK, ''));

function brokenFor(agent: AgentId, before: RepoView, after: RepoView): string | undefined {
  const ownFiles = (repo: RepoView) => readAs(RENDERERS[agent], repo).filter(({ path }) => !VALOX_FILE.test(path));
  const [was, is] = [ownFiles(before), ownFiles(after)];
  const told = cached((files: typeof was) => new Set(files.flatMap(({ text }) => ownLines(text))));
  const gained = is.find(({ text }) => ownLines(text).some((line) => !told(was).has(line)));
  if (gained) return `${AGENT_NAMES[agent]} would start to read ${gained.path}`;
  const lost = was.find(({ path }) => ownLines(agentText(after, path) ?? '').some((line) => !told(is).has(line)));
  return lost && `${AGENT_NAMES[agent]} would no longer read ${lost.path}`;
}

/** How an agent's reading of the repo's own files would change, if it would. */
export function brokenPromise(agents: readonly AgentId[], before: RepoView, after: RepoView): string | undefined {
  return agents.map((agent) => brokenFor(agent, before, after)).find(Boolean);
}

export function viewAfterCuts(repo: RepoView, cuts: readonly Cut[]): RepoView {
  return viewAfter(
    repo,
    cuts.map(({ path, after }): Step => ({ path, after, drift: 'stale', subject: 'file' })),
  );
}

/** An emptied file goes, unless another leads to it, or an agent would then read a different one. It then keeps its first line. */
export function keepNeededFiles(repo: RepoView, agents: readonly AgentId[], cuts: readonly Cut[]): Cut[] {
  if (!cuts.some(({ stub }) => stub)) return [...cuts];
  const documents = agents.flatMap((agent) => readAs(RENDERERS[agent], repo));
  const isLedTo = (file: string): boolean =>
    documents.some(
      ({ path, realPath, importedBy }) => realPath === file && (importedBy !== undefined || path !== file),
    );
  const settled = cuts.map((cut) => ({ path: cut.path, after: cut.after ?? cut.stub }));
  cuts.forEach(({ path, stub }, at) => {
    const without = settled.with(at, { path, after: undefined });
    if (stub && !isLedTo(path) && !brokenPromise(agents, repo, viewAfterCuts(repo, without)))
      settled[at] = { path, after: undefined };
  });
  return settled;
}
