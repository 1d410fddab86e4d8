import { option, textUnder, type Access, type Launcher } from '../launcher.ts';

/** `--auto` approves all that would be asked, so each level is what it denies. */
const DENIED: Record<Access, string[]> = {
  none: ['*'],
  read: ['edit', 'task'],
  write: ['external_directory'],
  unsandboxed: [],
};

export const opencodeLauncher: Launcher = {
  package: 'opencode-ai',
  // All of its folders follow the XDG variables, on Windows too.
  homeVariables: { XDG_CONFIG_HOME: '.config', XDG_DATA_HOME: '.local/share' },
  plan: ({ prompt, access, model }) => ({
    // Without a title, it asks a model for one.
    args: ['run', '--format=json', '--title=Valox', '--auto', ...option('--model', model)],
    input: prompt,
    env: { OPENCODE_PERMISSION: JSON.stringify(Object.fromEntries(DENIED[access].map((name) => [name, 'deny']))) },
  }),
  startsTurn: (record) => record.type === 'step_start',
  answer(records) {
    const last = records.findLast(({ type }) => type === 'text');
    const problem = records.findLast(({ type }) => type === 'error');
    const said = textUnder(problem, 'error', 'data', 'message') ?? textUnder(problem, 'error', 'name');
    const ending = textUnder(
      records.findLast(({ type }) => type === 'step_finish'),
      'part',
      'reason',
    );
    return {
      reply: textUnder(last, 'part', 'text') ?? '',
      sessionId: textUnder(records[0], 'sessionID'),
      failure: said ?? (ending && ending !== 'tool-calls' ? undefined : 'it printed no result'),
    };
  },
  exporting: {
    args: (sessionId) => ['export', '--pure', sessionId],
    subagentSessions: (exported) => [...exported.matchAll(/"sessionId": "(ses_\w+)"/g)].map(([, id = '']) => id),
  },
};
