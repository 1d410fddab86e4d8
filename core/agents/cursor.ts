import type { AgentDescriptor } from './descriptor.ts';

export const cursor = {
  name: 'Cursor',
  short: 'cu',
  byDefault: true,
  folder: '.cursor',
  hooksFile: '.cursor/hooks.json',
  ownTrailers: {
    variable: 'CURSOR_AGENT',
    lines: /^(?:co-authored-by: cursor\b.*<cursoragent@cursor\.com>|made-with: cursor\s*$)/i,
  },
  protectedPaths: ['.cursor/rules/valox'],
  managedSettings: /\/(etc|programdata|application support)\/cursor\/hooks\.json/,
  logins: [],
  notes: /^\.cursor\/(plans|projects\/[^/]+\/memory)\//,
  skills: { manualBy: 'front-matter' },
  subagents: { keys: ['is_background'], models: /^(fast|composer[\w.-]*)$/, applies: ['read-only'] },
  mcp: { file: '.cursor/mcp.json', personal: '.cursor/mcp.json' },
  imports: {
    commands: ['.cursor/commands'],
    subagents: '.cursor/agents',
    rules: [/^(|.*\/)\.cursor\/rules\/(?:.*\/)?([^/]+)\/RULE\.md$/, /^(|.*\/)\.cursor\/rules\/(?:.*\/)?([^/]+\.mdc?)$/],
    instructions: { cursorrules: /^(|.*\/)\.cursorrules$/ },
    manual: true,
    leftOut: ['.cursor/agents', '.cursor/subagents', '.cursor/commands'],
  },
  trust: 'trust the workspace, or it runs no project hooks.',
} satisfies AgentDescriptor;
