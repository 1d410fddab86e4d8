import type { AgentDescriptor } from './descriptor.ts';

export const grok = {
  name: 'Grok',
  short: 'gk',
  byDefault: true,
  program: 'grok',
  folder: '.grok',
  hooksFile: '.grok/hooks/valox.json',
  protectedPaths: ['.grok/hooks', '.grok/config.toml', '.grok/trusted_folders.toml'],
  logins: ['.grok/auth.json'],
  skills: { manualBy: 'front-matter' },
  subagents: { keys: ['capabilityMode'], models: /^grok-/, applies: [], namedInCalls: true },
  mcp: { file: '.grok/config.toml', personal: '.grok/config.toml', personalFolderVariable: 'GROK_HOME' },
  imports: {
    commands: ['.grok/commands', '.claude/commands', '.cursor/commands'],
    subagents: '.grok/agents',
    rules: [/^(|.*\/)\.grok\/rules\/(?:.*\/)?([^/]+\.mdc?)$/],
  },
  trust: 'trust this repo when it asks (or start it once with --trust): it loads no rules or hooks until then.',
} satisfies AgentDescriptor;
