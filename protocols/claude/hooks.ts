import type { HookAnswer, HookEventName, ToolResult } from '../../core/hooks/events.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { asFields, listAt, textAt, textsAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { claudeCommandEnds } from './command-ends.ts';
import { claudeToolCall } from './tools.ts';

export const CLAUDE_EVENTS: Record<HookEventName, string> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'pre-tool': 'PreToolUse',
  'post-tool': 'PostToolUse',
  'subagent-start': 'SubagentStart',
  'subagent-stop': 'SubagentStop',
  stop: 'Stop',
};

/** Claude Code's envelope, which Codex, Grok and Copilot have adopted. */
export function readEnvelope(payload: Fields): Omit<Reading, 'canAsk'> {
  const id = textAt(payload, 'agent_id', 'agentId', 'subagentId');
  const type = textAt(payload, 'agent_type', 'agentType', 'subagentType');
  const tasks = [...listAt(payload, 'background_tasks'), ...listAt(payload, 'backgroundTasks')];
  return {
    sessionId: textAt(payload, 'session_id', 'sessionId'),
    cwd: textAt(payload, 'cwd'),
    transcriptPath: textAt(payload, 'transcript_path', 'transcriptPath'),
    subagent: (id ?? type) ? { id, type, transcriptPath: textAt(payload, 'agent_transcript_path') } : undefined,
    tool: {
      name: textAt(payload, 'tool_name', 'toolName'),
      input: payload.tool_input ?? payload.toolInput ?? payload.toolArgs,
    },
    callId: textAt(payload, 'tool_use_id', 'toolUseId'),
    prompt: textAt(payload, 'prompt'),
    source: textAt(payload, 'source')?.replace(/^new$/, 'startup'),
    reply: textAt(payload, 'last_assistant_message', 'lastAssistantMessage', 'response'),
    backgroundWork: tasks.some(({ status }) => !['completed', 'failed', 'killed'].includes(String(status))),
    sentBack: payload.stop_hook_active === true || payload.stopHookActive === true,
  };
}

/** The text in a tool's response: a string, a list of blocks, or an object with either. */
export function readToolOutput(response: unknown): string {
  if (typeof response === 'string') return response;
  const fields = Array.isArray(response) ? { content: response } : asFields(response);
  const blocks = listAt(fields, 'content').flatMap((block) => textsAt(block, 'text'));
  return [...textsAt(fields, 'stdout', 'stderr', 'output', 'content', 'result'), ...blocks].join('\n');
}

/** Claude's answer. One misplaced key makes Claude or Codex drop all of it and run the call, so nothing is added. */
export function answerInEnvelope(answer: HookAnswer, name: HookEventName, payload: Fields): Fields | undefined {
  const { decision, context, notice, sendBack } = answer;
  const hookEventName = payload.hook_event_name === 'PostToolUseFailure' ? 'PostToolUseFailure' : CLAUDE_EVENTS[name];
  const block = sendBack ?? (name === 'prompt' ? decision?.reason : undefined);
  const specific = {
    ...(name === 'pre-tool' &&
      decision && { permissionDecision: decision.action, permissionDecisionReason: decision.reason }),
    ...(context && { additionalContext: context }),
  };
  const output = {
    ...(block && { decision: 'block', reason: block }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName, ...specific } }),
    ...(notice && { systemMessage: notice }),
  };
  return Object.keys(output).length > 0 ? output : undefined;
}

function readToolResult(payload: Fields): ToolResult {
  if (payload.hook_event_name === 'PostToolUseFailure') {
    const output = textAt(payload, 'error') ?? '';
    const code = /^Exit code (\d+)/.exec(output)?.[1];
    return { output, failed: true, exitCode: code ? Number(code) : undefined };
  }
  // A command that exits with anything but 0 fires the failure event instead.
  const response = asFields(payload.tool_response);
  const output = readToolOutput(payload.tool_response);
  if (response.interrupted === true || response.backgroundTaskId) return { output };
  // Except for a 1 from a line that ends in grep, diff or the like, even where an earlier step was the cause.
  if (response.returnCodeInterpretation) return { output, failed: false, exitCode: 1 };
  return { output, failed: false, exitCode: 'stdout' in response ? 0 : undefined };
}

export const claudeDialect: Dialect = {
  hooksFile: '.claude/settings.json',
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
