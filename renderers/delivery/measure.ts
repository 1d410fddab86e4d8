import { posix } from 'node:path';
import { AGENT_IDS, AGENT_NAMES, AGENTS, type AgentId } from '../../core/agents.ts';
import { error, warning, type Finding } from '../../core/findings.ts';
import { BLOCK_MARKERS, briefPath, WIRED, type RepoView } from '../../core/repo/outputs.ts';
import type { Rule, Skill } from '../../core/sources/model.ts';
import { RENDERERS } from '../all.ts';
import { serverBlockers } from '../mcp/blockers.ts';
import { findArrivals } from './arrivals.ts';
import { explainMiss, explainStub, harmlessStubs } from './causes.ts';
import { createRuleFinder } from './copies.ts';
import { realPathIn } from '../reading/links.ts';
import type { Arrival, Document, RenderInput } from '../model.ts';
import { listNames } from '../writing/names.ts';
import { agentText, readAs } from '../reading/documents.ts';
import { indexedPath, indexLine, givenTo } from '../rule-text.ts';

export interface Delivery {
  agent: AgentId;
  /** The files that carry this agent's rules, such as `AGENTS.md` or `.claude/rules/valox/`. */
  via: string[];
  always: number;
  scoped: number;
  onRequest: number;
  /** Always-on context that Valox adds to each session. */
  bytes: number;
}

/** A rule's own file is named by its folder, so that rules that share a route are reported together. */
function documentRoute({ path }: Document): string {
  return /(^|\/)valox[/.]/.test(path) ? `${posix.dirname(path)}/` : path;
}

function contextBytes({ rule, copies, documents, indexed }: Arrival): number {
  if (indexed) return copies * Buffer.byteLength(indexLine(rule, indexedPath(rule)));
  if (documents.some(({ always }) => always)) return copies * Buffer.byteLength(rule.body);
  return rule.mode === 'on-request' ? Buffer.byteLength(rule.description ?? '') : 0;
}

function summarise(agent: AgentId, arrived: readonly Arrival[]): Delivery {
  const tally = (mode: Rule['mode']): number => arrived.filter(({ rule }) => rule.mode === mode).length;
  return {
    agent,
    via: [...new Set(arrived.flatMap(({ documents }) => documents.map(documentRoute)))],
    always: tally('always'),
    scoped: tally('scoped'),
    onRequest: tally('on-request'),
    bytes: arrived.reduce((sum, arrival) => sum + contextBytes(arrival), 0),
  };
}

function duplicates(agent: AgentId, arrivals: readonly Arrival[]): Finding[] {
  const groups = new Map<string, Arrival[]>();
  for (const arrival of arrivals.filter(({ copies }) => copies > 1)) {
    const routes = arrival.documents.map(
      (each) => documentRoute(each) + (each.importedBy ? ` (imported by ${each.importedBy})` : ''),
    );
    const key = [...new Set(routes)].join(' and ');
    if (!groups.get(key)?.push(arrival)) groups.set(key, [arrival]);
  }
  return [...groups].map(([routes, group]) => {
    const documents = group[0]?.documents ?? [];
    const copy = documents.find(
      (each) => documentRoute(each) === each.path && !each.text.includes(BLOCK_MARKERS.html.begin),
    );
    const importer = copy ? undefined : documents.find(({ importedBy }) => importedBy)?.importedBy;
    const rules = listNames(
      'rule',
      group.map(({ rule }) => rule),
    );
    return warning('duplicate-delivery', `${AGENT_NAMES[agent]} gets ${rules} more than once, from ${routes}.`, {
      path: importer ?? (copy ?? documents[0])?.path,
      fix: importer
        ? `Run \`valox sync\`; if this remains, remove the import from ${importer} and run it again.`
        : 'Remove your own copy and run `valox sync`. If you imported it, run that import again with --remove-originals.',
    });
  });
}

function missingSkills(repo: RepoView, agent: AgentId, skills: readonly Skill[]): Finding[] {
  const { skillFolders } = RENDERERS[agent];
  const folders = skillFolders.map((folder) => realPathIn(repo, folder));
  const missing = skills.filter(({ name }) => !folders.some((folder) => repo.read(`${folder}/${name}/SKILL.md`)));
  if (missing.length === 0) return [];
  const { cause, ...details } = explainStub(repo, skillFolders) ?? { cause: '', fix: 'Run `valox sync`.' };
  const message = `${AGENT_NAMES[agent]} is not offered ${listNames('skill', missing)}${cause && `: ${cause}`}.`;
  return [error('skill-not-delivered', message, details)];
}

/**
 * Reads the repo as each agent would, and counts the copies of each rule: none is an error, two is a warning.
 * `nested` lists the AGENTS.md and AGENTS.override.md files in subfolders.
 */
export function measureDelivery(
  repo: RepoView,
  { sources, agents, layout }: RenderInput,
  nested: readonly string[] = [],
): { deliveries: Delivery[]; findings: Finding[] } {
  const view = remembering(repo);
  const finder = createRuleFinder(sources.rules);
  const findings: Finding[] = [];
  const deliveries = AGENT_IDS.filter((agent) => agents.includes(agent)).map((agent) => {
    const rules = givenTo(agent, sources.rules);
    const arrive = (documents: readonly Document[]): Arrival[] => findArrivals(view, rules, documents, finder);
    const byHook = layout.byHook?.includes(agent);
    // The private install has said so, where the repo's own file of hooks left no way in.
    if (byHook && !agentText(view, AGENTS[agent].hooksFile)?.includes(WIRED.hook)) return summarise(agent, []);
    const path = briefPath(agent);
    const brief = byHook ? [{ path, realPath: path, text: agentText(view, path) ?? '', always: true }] : [];
    const documents = [...readAs(RENDERERS[agent], view), ...brief];
    const arrivals = arrive(documents);
    const missed = arrivals.filter(({ copies }) => copies === 0).map(({ rule }) => rule);
    const cut = byHook ? undefined : RENDERERS[agent].cut?.check({ repo: view, whole: arrivals, arrive, nested });
    if (missed.length > 0) findings.push(explainMiss(view, agent, missed));
    findings.push(
      ...(cut?.findings ?? []),
      ...duplicates(agent, arrivals),
      ...missingSkills(view, agent, givenTo(agent, sources.skills)),
      ...serverBlockers(view, agent, givenTo(agent, sources.servers)),
    );
    return summarise(
      agent,
      arrivals.filter(({ rule, copies }) => copies > 0 && !cut?.lost.has(rule)),
    );
  });
  return { deliveries, findings: [...findings, ...harmlessStubs(view, agents, findings)] };
}

/** Agents read many of the same paths, and each is asked of the disk once. */
function remembering(repo: RepoView): RepoView {
  function once<Result>(ask: (path: string) => Result): (path: string) => Result {
    const answers = new Map<string, Result>();
    return (path) => {
      if (!answers.has(path)) answers.set(path, ask(path));
      return answers.get(path) as Result;
    };
  }
  return {
    read: once((path) => repo.read(path)),
    list: once((folder) => repo.list(folder)),
    linkTarget: once((path) => repo.linkTarget(path)),
  };
}
