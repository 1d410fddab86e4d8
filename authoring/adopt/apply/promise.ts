// Holds a move to its promise for the text that stays in the repo. That each source arrives is `converge`'s check.
import { AGENT_NAMES, type AgentId } from '../../../core/agents.ts';
import { viewAfter } from '../../../core/plan/plan.ts';
import type { Step } from '../../../core/plan/step.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { RENDERERS } from '../../../renderers/all.ts';
import type { Document } from '../../../renderers/model.ts';
import { agentText, readAs } from '../../../renderers/reading/documents.ts';
import { withStubsAsLinks } from '../../../renderers/reading/links.ts';
import { comparableLines } from '../plan/lines.ts';
import type { Cut } from './cut.ts';

const VALOX_FILE = /(^|\/)\.?valox(-machine)?[/.]/;
const VALOX_BLOCK = /<!-- valox:begin[^]*<!-- valox:end -->/;

const ownLines = (text: string): string[] => comparableLines(text.replace(VALOX_BLOCK, ''));

function readOwnFiles(agent: AgentId, repo: RepoView): { files: Document[]; lines: Set<string> } {
  const files = readAs(RENDERERS[agent], withStubsAsLinks(repo)).filter(({ path }) => !VALOX_FILE.test(path));
  return { files, lines: new Set(files.flatMap(({ text }) => ownLines(text))) };
}

/** Reads the repo as it is now. The result says how an agent's reading of its own files would differ later, if it would. */
export function promiseAbout(agents: readonly AgentId[], before: RepoView): (after: RepoView) => string | undefined {
  const readings = agents.map((agent) => ({ agent, was: readOwnFiles(agent, before) }));
  return (after) => {
    for (const { agent, was } of readings) {
      const is = readOwnFiles(agent, after);
      const gained = is.files.find(({ text }) => ownLines(text).some((line) => !was.lines.has(line)));
      if (gained) return `${AGENT_NAMES[agent]} would start to read ${gained.path}`;
      const lost = was.files.find(({ path }) =>
        ownLines(agentText(withStubsAsLinks(after), path) ?? '').some((line) => !is.lines.has(line)),
      );
      if (lost) return `${AGENT_NAMES[agent]} would no longer read ${lost.path}`;
    }
    return undefined;
  };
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
  const checkPromise = promiseAbout(agents, repo);
  const settled = cuts.map((cut) => ({ path: cut.path, after: cut.after ?? cut.stub }));
  cuts.forEach(({ path, stub }, at) => {
    const without = settled.with(at, { path, after: undefined });
    if (stub && !isLedTo(path) && !checkPromise(viewAfterCuts(repo, without))) settled[at] = { path, after: undefined };
  });
  return settled;
}
