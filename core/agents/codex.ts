import type { AgentDescriptor } from './descriptor.ts';

export const codex = {
  name: 'Codex',
  short: 'cx',
  byDefault: true,
  program: 'codex',
  // Before it, hooks were off unless a feature flag was set.
  oldestVersion: '0.124.0',
  folder: '.codex',
  rivalInstructions: ['AGENTS.override.md'],
  hooksFile: '.codex/hooks.json',
  ownTrailers: { variable: 'CODEX_THREAD_ID', lines: /^co-authored-by: codex <noreply@openai\.com>/i },
  protectedPaths: ['.codex/config.toml', '.codex/agents/valox-verifier.toml'],
  managedSettings: /\/etc\/codex\//,
  logins: ['.codex/auth.json'],
  skills: { manualBy: 'policy-file' },
  subagents: {
    keys: ['model_reasoning_effort', 'sandbox_mode', 'nickname_candidates', 'mcp_servers'],
    models: /^(gpt-|o\d)[a-z\d.-]*$/,
    applies: [],
    namedInCalls: true,
  },
  mcp: { file: '.codex/config.toml', personal: '.codex/config.toml', personalFolderVariable: 'CODEX_HOME' },
  imports: { rules: [], personal: ['AGENTS.override.md'] },
  trust: 'trust this repo when it asks, then review the Valox hooks with /hooks: it skips them silently until then.',
} satisfies AgentDescriptor;
