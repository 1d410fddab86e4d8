import type { ToolResult } from '../../core/hooks/events.ts';
import { answerInEnvelope, readToolOutput, readEnvelope } from '../common/envelope.ts';
import type { Dialect } from '../dialect.ts';
import { asFields, listAt, textAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { grokCommandEnds } from './command-ends.ts';
import { grokToolCall } from './tools.ts';

function readToolResult(payload: Fields): ToolResult {
  const error = textAt(payload, 'error');
  if (error) return { output: error, failed: true };
  const given = payload.toolResult ?? payload.tool_response;
  const response = asFields(given);
  const output = textAt(response, 'output_for_prompt')?.replace(/^exit: -?\d+\n/, '') ?? readToolOutput(given);
  if (typeof response.exit_code === 'number') {
    return { output, exitCode: response.exit_code, failed: response.exit_code !== 0 };
  }
  // Other tools answer with one key that names the outcome, such as `EditsApplied` or `FileNotFound`.
  const failure = Object.keys(response).find((key) => /NotFound|NoMatches|Error|Denied|Invalid|Multiple/.test(key));
  return failure ? { output: textAt(response, failure) ?? output, failed: true } : { output };
}

/** Past 128 KB the arguments arrive as the start of their JSON text. The model's own message has all of them. */
function restore(payload: Fields, history: string): Fields | undefined {
  const start = textAt(payload, 'toolInput')?.replace(/ \[truncated\]$/, '');
  const message = history.split('\n').findLast((line) => line.startsWith('{"type":"assistant"'));
  const calls = listAt(asFields(message), 'tool_calls').filter(({ id }) => id === payload.toolUseId);
  const input = asFields(calls[0]?.arguments);
  if (!start || calls.length !== 1 || !JSON.stringify(input).startsWith(start)) return undefined;
  return { ...payload, toolInput: input, tool_input: input, toolInputTruncated: false };
}

export const grokDialect: Dialect = {
  sent: (payload) => 'workspaceRoot' in payload || /^[a-z_]+$/.test(textAt(payload, 'hookEventName') ?? ''),
  read(payload, name) {
    const reading = readEnvelope(payload);
    return {
      ...reading,
      // A subagent has a session of its own, whose id is the subagent's.
      subagent: reading.subagent && { ...reading.subagent, id: reading.subagent.id ?? reading.sessionId },
      tool: { input: undefined, ...reading.tool, cut: payload.toolInputTruncated === true },
      result: name === 'post-tool' ? readToolResult(payload) : undefined,
      // Stop fires once more as the program exits.
      only: name === 'stop' && (payload.reason ?? 'end_turn') !== 'end_turn' ? 'echo' : undefined,
      canAsk: textAt(payload, 'permissionMode', 'permission_mode') === 'default',
      maybeUnattended: true,
    };
  },
  subagentsHaveSessions: true,
  cutInput: { file: 'chat_history.jsonl', restore },
  toolCall: grokToolCall,
  contextEvents: ['pre-tool', 'post-tool'],
  startNotAwaited: true,
  personalRules: ({ env, home }) => `${env.GROK_HOME || `${home}/.grok`}/rules`,
  commandEnds: grokCommandEnds,
  answer: answerInEnvelope,
};
