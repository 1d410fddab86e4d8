import type { AgentDescriptor } from './descriptor.ts';

export const copilot = {
  name: 'Copilot',
  short: 'cp',
  byDefault: false,
  program: 'copilot',
  folder: '.github',
  sharesFolder: true,
  hooksFile: '.github/hooks/valox.json',
  protectedPaths: [
    '.github/hooks',
    '.github/copilot/settings.json',
    '.github/copilot/settings.local.json',
    '.copilot/hooks',
    '.copilot/config.json',
    '.copilot/settings.json',
  ],
  logins: ['.config/github-copilot'],
  notes: /^\.copilot\/session-state\//,
  imports: {
    rules: [/^(|.*\/)\.github\/instructions\/(?:.*\/)?([^/]+\.instructions\.md)$/],
    instructions: { 'copilot-instructions': /^(|.*\/)\.github\/copilot-instructions\.md$/ },
    manual: true,
    rulesyncScope: ['copilot', 'applyTo'],
  },
  trust: 'trust this folder when it asks: it skips the hooks silently until then.',
} satisfies AgentDescriptor;
