import type { ToolResult } from '../../core/hooks/events.ts';
import { answerInEnvelope, readToolOutput, readEnvelope } from '../common/envelope.ts';
import type { Dialect } from '../dialect.ts';
import { textAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { codexCommandEnds } from './command-ends.ts';
import { codexToolCall } from './tools.ts';

function readToolResult(payload: Fields): ToolResult {
  const output = readToolOutput(payload.tool_response);
  // A command's response is its bare output, so only a patch reports how it went.
  const code = payload.tool_name === 'apply_patch' ? /^Exit code: (\d+)/.exec(output)?.[1] : undefined;
  return code ? { output, exitCode: Number(code), failed: code !== '0' } : { output };
}

export const codexDialect: Dialect = {
  sent: (payload) => 'turn_id' in payload || /[\\/]rollout-\d[^\\/]*$/.test(textAt(payload, 'transcript_path') ?? ''),
  read: (payload, name) => ({
    ...readEnvelope(payload),
    result: name === 'post-tool' ? readToolResult(payload) : undefined,
    canAsk: false,
  }),
  toolCall: codexToolCall,
  contextEvents: ['session-start', 'prompt', 'pre-tool', 'post-tool', 'subagent-start'],
  contextLimits: { 'session-start': 100_000, 'subagent-start': 100_000 },
  commandEnds: codexCommandEnds,
  skipsPostTool: true,
  briefsSubagents: true,
  // Codex runs a call whose denial has a key that it does not know, so a denial goes alone.
  answer: (answer, name, payload) =>
    answerInEnvelope(answer.decision ? { decision: answer.decision } : answer, name, payload),
};
