import type { ToolResult } from '../../core/hooks/events.ts';
import { answerInEnvelope, readEnvelope, readToolOutput } from '../common/envelope.ts';
import type { Dialect } from '../dialect.ts';
import { asFields, textAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { claudeCommandEnds } from './command-ends.ts';
import { AWAITED_TOOLS, claudeToolCall } from './tools.ts';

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

/** Before 2.1.163 it would drop that context and stop. `agent` reads like `claude-code_2-1-163_harness`. */
function heedsContextAtStop(agent: string = ''): boolean {
  const version = /^claude-code_(\d+-\d+-\d+)/.exec(agent)?.[1];
  return version !== undefined && version.localeCompare('2-1-163', 'en', { numeric: true }) >= 0;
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
  awaitsEndOf: AWAITED_TOOLS,
  briefsSubagents: true,
  // A blocked stop is shown as "Stop hook reported a problem". Context sends the agent back with no such label.
  answer: (answer, name, payload, env) =>
    name === 'stop' && answer.sendBack && heedsContextAtStop(env?.AI_AGENT)
      ? answerInEnvelope({ ...answer, sendBack: undefined, context: answer.sendBack }, name, payload)
      : answerInEnvelope(answer, name, payload),
};
