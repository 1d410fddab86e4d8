import { antigravity } from './agents/antigravity.ts';
import { claude } from './agents/claude.ts';
import { codex } from './agents/codex.ts';
import { copilot } from './agents/copilot.ts';
import { cursor } from './agents/cursor.ts';
import type { AgentDescriptor } from './agents/descriptor.ts';
import { gemini } from './agents/gemini.ts';
import { grok } from './agents/grok.ts';
import { opencode } from './agents/opencode.ts';

/** In the order in which agents are shown and preferred. */
const DESCRIPTORS = { claude, codex, cursor, grok, copilot, antigravity, gemini, opencode };

export type AgentId = keyof typeof DESCRIPTORS;

/** An agent that Valox can start by itself. */
export type HeadlessAgent = {
  [Id in AgentId]: (typeof DESCRIPTORS)[Id] extends { program: string } ? Id : never;
}[AgentId];

export const AGENTS: Record<AgentId, AgentDescriptor> & Record<HeadlessAgent, { program: string }> = DESCRIPTORS;
export const AGENT_IDS = Object.keys(AGENTS) as readonly AgentId[];
export const DEFAULT_AGENTS: readonly AgentId[] = AGENT_IDS.filter((id) => AGENTS[id].byDefault);
export const HEADLESS_AGENTS: readonly HeadlessAgent[] = AGENT_IDS.filter(isHeadlessAgent);
export const AGENT_NAMES = byAgent(AGENT_IDS, (id) => AGENTS[id].name);

/** Those that version 1 of `.valox.json` can name. */
export const FIRST_AGENTS: readonly AgentId[] = ['claude', 'codex', 'cursor', 'grok', 'copilot', 'antigravity'];

/** The one custom subagent that Valox ships. */
export const VERIFIER = 'valox-verifier';

export function isAgentId(name: string): name is AgentId {
  return Object.hasOwn(AGENTS, name);
}

export function isHeadlessAgent(name: string): name is HeadlessAgent {
  return isAgentId(name) && AGENTS[name].program !== undefined;
}

export function byAgent<Id extends AgentId, Value>(ids: readonly Id[], value: (id: Id) => Value): Record<Id, Value> {
  return Object.fromEntries(ids.map((id) => [id, value(id)])) as Record<Id, Value>;
}
