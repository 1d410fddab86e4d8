import type { ToolResult } from '../../core/hooks/events.ts';
import { answerInEnvelope, readEnvelope, readToolOutput } from '../common/envelope.ts';
import type { Dialect } from '../dialect.ts';
import { asFields, textAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { claudeCommandEnds } from './command-ends.ts';
import { claudeToolCall } from './tools.ts';

function readToolResult(payload: Fields): ToolResult {
  if (payload.hook_event_name === 'PostToolUseFailure') {
    const output = textAt(payload, 'error') ?? '';
    const code = /^Exit code (\d+)/.exec(output)?.[1];
    return { output, failed: true, exitCode: code ? Number(code) : undefined };
  }
  // A command that exits with anything but 0 fires the failure event instead.
  const response = asFields(payload.tool_response);
  const output = readToolOutput(payload.tool_response);
  if (response.backgroundTaskId) return { output, running: true };
  if (response.interrupted === true) return { output };
  // Except for a 1 from a line that ends in grep, diff or the like, even where an earlier step was the cause.
  if (response.returnCodeInterpretation) return { output, failed: false, exitCode: 1 };
  return { output, failed: false, exitCode: 'stdout' in response ? 0 : undefined };
}

export const claudeDialect: Dialect = {
  hooksOnlyAtStart: true,
  sent: (payload) => 'prompt_id' in payload,
  read: (payload, name, env) => ({
    ...readEnvelope(payload),
    result: name === 'post-tool' ? readToolResult(payload) : undefined,
    canAsk: !['bypassPermissions', 'dontAsk'].includes(String(payload.permission_mode)),
    maybeUnattended: env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk'),
  }),
  toolCall: claudeToolCall,
  contextEvents: ['session-start', 'prompt', 'pre-tool', 'post-tool', 'subagent-start'],
  commandEnds: claudeCommandEnds,
  briefsSubagents: true,
  answer: answerInEnvelope,
};
