import { AGENT_IDS, AGENTS, type AgentId } from '../core/agents.ts';
import type { Finding } from '../core/findings.ts';
import type { Output, RepoView } from '../core/repo/outputs.ts';
import { compareText } from '../core/text.ts';
import { RENDERERS } from './all.ts';
import { renderForAgents } from './kinds.ts';
import { stubTarget } from './reading/links.ts';
import type { Rendered, RenderInput } from './model.ts';

export { measureDelivery, type Delivery } from './delivery/measure.ts';
export { chooseLayout } from './layout.ts';
export type { RenderInput } from './model.ts';
export { findShadowing } from './delivery/shadowing.ts';

function inOrder(agents: readonly AgentId[]): AgentId[] {
  return AGENT_IDS.filter((agent) => agents.includes(agent));
}

function joined(earlier: Output | undefined, output: Output): Output {
  if (earlier?.kind === 'json' && output.kind === 'json')
    return { ...output, entries: [...earlier.entries, ...output.entries] };
  if (earlier?.kind === 'block' && output.kind === 'block')
    return { ...output, content: `${earlier.content}\n${output.content}` };
  return output;
}

/** An agent may keep its hooks and its MCP servers in one file, and a link may make two instruction files one. */
function joinShared(outputs: readonly Output[]): Output[] {
  const shared = new Map<string, Output>();
  for (const output of outputs.filter(({ kind }) => kind !== 'file'))
    shared.set(output.path, joined(shared.get(output.path), output));
  return [...outputs.filter(({ kind }) => kind === 'file'), ...shared.values()];
}

/** Every agent-facing output, one for each path. It depends on nothing but its input. */
export function renderAgents(input: RenderInput): Rendered {
  const { outputs, findings } = renderForAgents({ ...input, agents: inOrder(input.agents) });
  const added = input.agents
    .flatMap((agent) => RENDERERS[agent].addsItself ?? [])
    .filter(({ path }) => outputs.some((output) => output.path === path));
  return { outputs: joinShared([...added, ...outputs]).sort((a, b) => compareText(a.path, b.path)), findings };
}

/** Settings that stop an agent from running Valox's hooks. `local` adds the files that git does not carry. */
export function findHookBlockers(repo: RepoView, agents: readonly AgentId[], options: { local: boolean }): Finding[] {
  const all = inOrder(agents).flatMap((agent) => RENDERERS[agent].hookBlockers?.(repo, options.local) ?? []);
  // One setting can stop several agents.
  return all.filter(
    ({ path, fix }, index) => all.findIndex((other) => other.path === path && other.fix === fix) === index,
  );
}

/**
 * A miss that a link stub, or the user's own copy of a rule, causes. It fails the check but does not stop a write,
 * since `import --remove-originals` cures it, and that needs a wired repo.
 */
export function isCuredByRemoval(repo: RepoView, { code, path }: Finding): boolean {
  return (
    code.endsWith('-cut-by-copies') ||
    (code.endsWith('-not-delivered') && !!path && stubTarget(repo, path) !== undefined)
  );
}

/** What a person must still do by hand after an install. */
export function manualSteps(agents: readonly AgentId[], isPrivate: boolean = false): string[] {
  return [
    ...inOrder(agents).flatMap((agent) => {
      const { name, trust } = AGENTS[agent];
      return [...(trust ? [trust] : []), ...(RENDERERS[agent].manualSteps ?? [])].map((step) => `${name}: ${step}`);
    }),
    ...(isPrivate
      ? []
      : ['Everyone who clones this repo needs Node 20.19 or later on PATH, since the hooks run on it.']),
  ];
}
