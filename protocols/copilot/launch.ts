import { option, textUnder, type Access, type Launcher } from '../launcher.ts';

const ACCESS: Record<Access, string[]> = {
  none: ['--deny-tool=write', '--deny-tool=shell', '--disable-builtin-mcps'],
  read: ['--allow-all-tools', '--deny-tool=write'],
  write: ['--allow-all-tools'],
  unsandboxed: ['--allow-all-tools', '--allow-all-paths'],
};

export const copilotLauncher: Launcher = {
  package: '@github/copilot',
  homeVariables: { COPILOT_HOME: '.copilot' },
  cheapModel: 'claude-haiku-4.5',
  plan: ({ prompt, access, model, trust }) => ({
    args: [
      '--output-format=json',
      ...ACCESS[access],
      ...option('--model', model),
      ...(trust ? ['--trust-folder'] : []),
    ],
    input: prompt,
  }),
  startsTurn: (record) => record.type === 'assistant.turn_start',
  answer(records) {
    const last = records.findLast(
      (record) => record.type === 'assistant.message' && textUnder(record, 'data', 'content'),
    );
    const result = records.findLast(({ type }) => type === 'result');
    const problem = records.findLast(({ type }) => type === 'session.error');
    return {
      reply: textUnder(last, 'data', 'content') ?? '',
      sessionId: textUnder(result, 'sessionId'),
      failure: result?.exitCode === 0 ? undefined : (textUnder(problem, 'data', 'message') ?? 'it printed no result'),
    };
  },
};
