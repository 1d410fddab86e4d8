import { messageStreamAnswer, option, type Access, type Launcher } from '../launcher.ts';

// Without --always-approve, the first call that needs approval ends the run.
const ACCESS: Record<Access, string[]> = {
  none: ['--tools', 'todo_write', '--no-subagents', '--disable-web-search'],
  read: ['--always-approve', '--disallowed-tools', 'write,search_replace', '--no-subagents'],
  write: ['--always-approve'],
  unsandboxed: ['--always-approve'],
};

export const grokLauncher: Launcher = {
  package: '@xai-official/grok',
  homeVariables: { GROK_HOME: '.grok' },
  handsOverTo: (home, env) => `${env.GROK_HOME ?? `${home}/.grok`}/bin/grok`,
  plan: ({ promptFile, access, model, maxTurns, trust }) => ({
    args: [
      ...option('--prompt-file', promptFile),
      '--output-format=streaming-messages-json',
      ...ACCESS[access],
      ...option('--model', model),
      ...option('--max-turns', maxTurns),
    ],
    // `--trust` would save the throwaway folder in the person's configuration.
    env: trust ? { GROK_FOLDER_TRUST: '0' } : undefined,
  }),
  answer: messageStreamAnswer,
};
