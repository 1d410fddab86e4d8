import type { AgentDescriptor } from './descriptor.ts';

export const opencode = {
  name: 'OpenCode',
  short: 'oc',
  byDefault: false,
  signs: ['opencode.json', 'opencode.jsonc', '.opencode'],
  program: 'opencode',
  folder: '.opencode',
  hooksFile: '.opencode/plugins/valox.js',
  // Every plugin runs inside the agent, and can change a call after Valox has judged it. The settings can name one.
  protectedPaths: [
    'opencode.json',
    'opencode.jsonc',
    '.opencode/plugins',
    '.opencode/plugin',
    '.config/opencode/plugins',
    '.config/opencode/plugin',
  ],
  managedSettings: /\/(etc|programdata|application support)\/opencode\//,
  logins: ['.local/share/opencode/auth.json', '.local/share/opencode/mcp-auth.json'],
  notes: /^\.local\/share\/opencode\/plans\//,
  subagents: { keys: [], applies: [], namedInCalls: true },
  mcp: { file: 'opencode.json', personal: '.config/opencode/opencode.json', personalFolderVariable: 'XDG_CONFIG_HOME' },
  imports: {
    commands: ['.opencode/commands', '.opencode/command'],
    subagents: ['.opencode/agents', '.opencode/agent'],
    // By custom only: it reads them where `instructions` lists them.
    rules: [/^(|.*\/)\.opencode\/rules\/(?:.*\/)?([^/]+\.md)$/],
    leftOut: ['.opencode/modes', '.opencode/mode', '.opencode/tools', '.opencode/tool'],
  },
  trust: null,
} satisfies AgentDescriptor;
