export const AGENT_IDS = ['claude', 'codex', 'cursor', 'grok', 'copilot', 'antigravity'] as const;
export type AgentId = (typeof AGENT_IDS)[number];

export const DEFAULT_AGENTS: readonly AgentId[] = ['claude', 'codex', 'cursor', 'grok'];

export const AGENT_NAMES: Record<AgentId, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  cursor: 'Cursor',
  grok: 'Grok',
  copilot: 'Copilot',
  antigravity: 'Antigravity',
};

/** The one custom subagent that Valox ships. */
export const VERIFIER = 'valox-verifier';

export function isAgentId(name: string): name is AgentId {
  return (AGENT_IDS as readonly string[]).includes(name);
}
