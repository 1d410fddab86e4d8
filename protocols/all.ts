import { AGENT_IDS, AGENTS, byAgent, HEADLESS_AGENTS, type AgentId, type HeadlessAgent } from '../core/agents.ts';
import { antigravity } from './antigravity/index.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor/index.ts';
import { gemini } from './gemini/index.ts';
import { grok } from './grok/index.ts';
import { opencode } from './opencode/index.ts';
import type { HeadlessProtocol, Protocol } from './protocol.ts';

export const PROTOCOLS: Record<AgentId, Protocol> & Record<HeadlessAgent, HeadlessProtocol> = {
  claude,
  codex,
  cursor,
  grok,
  copilot,
  antigravity,
  gemini,
  opencode,
};

export const LAUNCHERS = byAgent(HEADLESS_AGENTS, (id) => ({ ...PROTOCOLS[id].launcher, program: AGENTS[id].program }));
export const SCRIPT_DIALECTS = byAgent(HEADLESS_AGENTS, (id) => PROTOCOLS[id].script);

/** Those that Valox can start come first: their formats are the best known, and so the surest to be recognised. */
export const TRANSCRIPT_FORMATS = [...new Set([...HEADLESS_AGENTS, ...AGENT_IDS])].flatMap(
  (id) => PROTOCOLS[id].transcript ?? [],
);
