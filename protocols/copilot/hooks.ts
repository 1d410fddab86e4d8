// Copilot CLI, in its own envelope and in Claude's, and VS Code's engine, which reads the same files.
import type { HookEventName, ToolResult } from '../../core/hooks/events.ts';
import { answerInEnvelope, readToolOutput, readEnvelope } from '../common/envelope.ts';
import type { Dialect } from '../dialect.ts';
import { asFields, textAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { copilotLastReply } from './last-reply.ts';
import { copilotToolCall } from './tools.ts';

function readToolResult(payload: Fields): ToolResult {
  const result = asFields(payload.toolResult ?? payload.tool_result);
  const error = textAt(payload, 'error');
  const output =
    textAt(result, 'textResultForLlm', 'text_result_for_llm') ?? error ?? readToolOutput(payload.tool_response);
  const job = /<[^<>\n]*\bshellId: ([\w-]+)[^<>]*>\s*$/.exec(output.slice(-1000))?.[1];
  // A command that fails is still a "success"; its exit code ends the text.
  const code = /with exit code (-?\d+)>\s*$/.exec(output.slice(-200))?.[1];
  if (code) return { output, exitCode: Number(code), failed: code !== '0', job };
  const kind = textAt(result, 'resultType', 'result_type') ?? 'success';
  if (error !== undefined || kind !== 'success') return { output, failed: true };
  // A command with no exit code is still running.
  return 'command' in asFields(payload.toolArgs ?? payload.tool_input) ? { output, job } : { output, failed: false };
}

function guessEvent(payload: Fields): HookEventName | undefined {
  if ('toolName' in payload) return 'toolResult' in payload || 'error' in payload ? 'post-tool' : 'pre-tool';
  if ('agentName' in payload) return 'stopReason' in payload ? 'subagent-stop' : 'subagent-start';
  if ('stopReason' in payload) return 'stop';
  if ('source' in payload) return 'session-start';
  return 'prompt' in payload ? 'prompt' : undefined;
}

export const copilotDialect: Dialect = {
  sent: (payload) => 'toolArgs' in payload || 'timestamp' in payload,
  guessEvent,
  read(payload, name) {
    const reading = readEnvelope(payload);
    const parent = textAt(payload, 'parent_agent_id', 'parentAgentId');
    return {
      ...reading,
      sessionId: parent ?? reading.sessionId,
      result: name === 'post-tool' ? readToolResult(payload) : undefined,
      // Stop and the prompt event fire inside subagents too, beside the subagent's own events.
      only: parent && (name === 'stop' || name === 'prompt') ? 'echo' : undefined,
      canAsk: true,
      maybeUnattended: true,
    };
  },
  toolCall: copilotToolCall,
  contextEvents: ['session-start', 'pre-tool', 'post-tool'],
  lastReply: copilotLastReply,
  briefsSubagents: true,
  // The CLI reads the flat keys and VS Code the nested ones, so both are sent.
  answer(answer, name, payload) {
    const output = answerInEnvelope(answer, name, payload);
    if (!output) return undefined;
    if (answer.sendBack)
      return { ...output, hookSpecificOutput: { hookEventName: payload.hook_event_name, ...output } };
    const { hookEventName: _, ...flat } = asFields(output.hookSpecificOutput);
    return { ...flat, ...output };
  },
};
