import { messageStreamAnswer, option, type Access, type Launcher } from '../launcher.ts';

// Tools are allowed by name because root may not use bypassPermissions.
const READ = 'Bash,PowerShell,Read,Grep,Glob,Skill';
const WRITE = ['--permission-mode', 'default', '--allowedTools', `${READ},Agent,Write,Edit,NotebookEdit`];
const ACCESS: Record<Access, string[]> = {
  none: ['--tools', '', '--strict-mcp-config'],
  read: ['--permission-mode', 'default', '--allowedTools', READ, '--disallowedTools', 'Write,Edit,NotebookEdit'],
  write: WRITE,
  unsandboxed: WRITE,
};

export const claudeLauncher: Launcher = {
  package: '@anthropic-ai/claude-code',
  homeVariables: { CLAUDE_CONFIG_DIR: '.claude' },
  cheapModel: 'haiku',
  plan: ({ prompt, access, model, maxTurns }) => ({
    args: [
      ...ACCESS[access],
      ...option('--model', model),
      ...option('--max-turns', maxTurns),
      '--print',
      '--output-format=stream-json',
      '--verbose',
    ],
    input: prompt,
  }),
  answer: messageStreamAnswer,
};
