import { option, textUnder, type Access, type Launcher } from '../launcher.ts';

// Headless, a tool that would need approval is not offered at all.
const ACCESS: Record<Access, string[]> = {
  none: ['--approval-mode=default'],
  read: ['--approval-mode=default', '--allowed-tools=run_shell_command'],
  write: ['--approval-mode=yolo'],
  unsandboxed: ['--approval-mode=yolo', '--sandbox=false'],
};

export const geminiLauncher: Launcher = {
  package: '@google/gemini-cli',
  homeVariables: { GEMINI_CLI_HOME: '' },
  cheapModel: 'flash',
  plan: ({ prompt, access, model, trust }) => ({
    args: ['--output-format=stream-json', ...ACCESS[access], ...option('--model', model)],
    input: prompt,
    // --skip-trust would run without the repo's hooks.
    env: trust ? { GEMINI_CLI_TRUST_WORKSPACE: 'true' } : undefined,
  }),
  startsTurn: ({ type }) => type === 'tool_use',
  answer(records) {
    const isSpeech = ({ type, role }: (typeof records)[number]): boolean => type === 'message' && role === 'assistant';
    // A message comes in pieces. Whatever else happens, such as being sent back, ends it.
    const spoken = records.slice(0, records.findLastIndex(isSpeech) + 1);
    const pieces = spoken.slice(spoken.findLastIndex((record) => !isSpeech(record)) + 1);
    const result = records.findLast(({ type }) => type === 'result');
    const problem = textUnder(result, 'error', 'message') ?? 'it printed no result';
    return {
      reply: pieces.map((piece) => textUnder(piece, 'content')).join(''),
      sessionId: textUnder(
        records.find(({ type }) => type === 'init'),
        'session_id',
      ),
      failure: result?.status === 'success' ? undefined : problem,
    };
  },
};
