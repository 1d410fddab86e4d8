import type { AgentId } from '../core/agents.ts';
import type { Finding } from '../core/findings.ts';
import { notBuilt } from '../core/not-built.ts';
import type { Output, RepoView } from '../core/outputs.ts';
import type { Sources } from '../core/sources/model.ts';

export interface RenderInput {
  sources: Sources;
  agents: readonly AgentId[];
  /** From `chooseLayout`, as recorded in the manifest. */
  layout: string;
}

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

/** The best layout for the user's own files. `own` shows the repo with everything of Valox's taken out. */
export function chooseLayout(own: RepoView, agents: readonly AgentId[]): string {
  return notBuilt(own, agents);
}

/** Every agent-facing output, one for each path. It depends on nothing but its input. */
export function renderAgents(input: RenderInput): { outputs: Output[]; findings: Finding[] } {
  return notBuilt(input);
}

/** Reads the repo as each agent would, and counts the copies of each rule: none is an error, two is a warning. */
export function measureDelivery(repo: RepoView, input: RenderInput): { deliveries: Delivery[]; findings: Finding[] } {
  return notBuilt(repo, input);
}

/** Settings that stop an agent from running Valox's hooks. `local` adds the files that git does not carry. */
export function findHookBlockers(repo: RepoView, agents: readonly AgentId[], options: { local: boolean }): Finding[] {
  return notBuilt(repo, agents, options);
}

/** The user's own rules, skills and subagents that hide a pinned one. `own` is as for `chooseLayout`. */
export function findShadowing(own: RepoView, input: RenderInput): Finding[] {
  return notBuilt(own, input);
}

/** What a person must still do by hand after an install. */
export function manualSteps(agents: readonly AgentId[]): string[] {
  return notBuilt(agents);
}
