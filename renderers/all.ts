import { AGENTS, type AgentId } from '../core/agents.ts';
import type { Output } from '../core/repo/outputs.ts';
import { antigravity } from './agents/antigravity/index.ts';
import { claude } from './agents/claude/index.ts';
import { codex } from './agents/codex/index.ts';
import { copilot } from './agents/copilot/index.ts';
import { cursor } from './agents/cursor/index.ts';
import { gemini } from './agents/gemini/index.ts';
import { grok } from './agents/grok/index.ts';
import { opencode } from './agents/opencode/index.ts';
import type { UserHook } from '../protocols/user-hook-calls.ts';
import type { Renderer } from './model.ts';

export const RENDERERS: Record<AgentId, Renderer> = {
  claude,
  codex,
  cursor,
  grok,
  copilot,
  antigravity,
  gemini,
  opencode,
};

export function renderHooks(agent: AgentId, userHooks?: readonly UserHook[]): Output {
  return { ...RENDERERS[agent].hooks(userHooks), path: AGENTS[agent].hooksFile };
}
