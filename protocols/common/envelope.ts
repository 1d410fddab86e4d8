// Claude Code's hook protocol, which other agents have adopted and the user's own hooks are written for.
import type { Fields } from '../../core/formats/records.ts';
import type { HookAnswer, HookEventName } from '../../core/hooks/events.ts';
import type { Reading } from '../dialect.ts';
import { asFields, listAt, textAt, textsAt } from '../fields.ts';

export const CLAUDE_EVENTS: Record<HookEventName, string> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'pre-tool': 'PreToolUse',
  'post-tool': 'PostToolUse',
  'subagent-start': 'SubagentStart',
  'subagent-stop': 'SubagentStop',
  stop: 'Stop',
};

export function readEnvelope(payload: Fields): Omit<Reading, 'canAsk'> {
  const id = textAt(payload, 'agent_id', 'agentId', 'subagentId');
  const type = textAt(payload, 'agent_type', 'agentType', 'subagentType');
  const tasks = [...listAt(payload, 'background_tasks'), ...listAt(payload, 'backgroundTasks')];
  const running = tasks.filter(({ status }) => !['completed', 'failed', 'killed'].includes(String(status)));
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
    backgroundWork: running.length > 0,
    onlyCommandsRunning:
      running.length > 0 && running.every(({ type }) => /shell|bash|monitor/i.test(String(type))) ? true : undefined,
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
