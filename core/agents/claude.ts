import type { AgentDescriptor } from './descriptor.ts';

export const claude = {
  name: 'Claude Code',
  short: 'cl',
  byDefault: true,
  program: 'claude',
  // Before it, an entry's `args` were dropped, and the plugin's entries have them.
  oldestVersion: '2.1.139',
  folder: '.claude',
  worktrees: '.claude/worktrees',
  rivalInstructions: ['CLAUDE.md', '.claude/CLAUDE.md'],
  hooksFile: '.claude/settings.json',
  protectedPaths: [
    '.claude/settings.local.json',
    '.claude/plugins',
    '.claude/rules/valox',
    '.claude/agents/valox-verifier.md',
  ],
  managedSettings: /\/claude-?code\/managed-settings/,
  logins: [],
  notes: /^\.claude\/(plans|projects\/[^/]+\/memory)\//,
  imports: {
    rules: [/^(|.*\/)\.claude\/rules\/(?:.*\/)?([^/]+\.mdc?)$/],
    instructions: { 'claude-instructions': /^(|.*?\/)(?:\.claude\/)?CLAUDE\.md$/ },
    pathsDecide: true,
    followsImports: true,
    rulesyncScope: ['claudecode', 'paths'],
    personal: ['CLAUDE.local.md'],
    leftOut: ['.claude/agents', '.claude/subagents', '.claude/commands'],
  },
  trust: 'accept the trust dialog the first time you start it in this repo.',
} satisfies AgentDescriptor;
