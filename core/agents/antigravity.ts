import type { AgentDescriptor } from './descriptor.ts';

export const antigravity = {
  name: 'Antigravity',
  short: 'ag',
  byDefault: false,
  folder: '.agents',
  formerFolder: '.agent',
  hooksFile: '.agents/hooks.json',
  protectedPaths: ['.gemini/config/hooks.json', '.gemini/settings.json'],
  logins: ['.gemini/oauth_creds.json'],
  subagents: { keys: ['commandExecutionPolicy'], limitKeys: ['commandExecutionPolicy'], applies: ['tools'] },
  mcp: { file: '.agents/mcp_config.json', personal: '.gemini/config/mcp_config.json' },
  imports: { rules: [/^(|.*\/)\.agents?\/rules\/(?:.*\/)?([^/]+\.md)$/], rulesyncScope: ['antigravity', 'globs'] },
  trust: 'open this repo as a trusted workspace, or it loads no workspace hooks.',
} satisfies AgentDescriptor;
