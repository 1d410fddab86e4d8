import { dirname, join } from 'node:path';
import type { Fields } from '../../core/formats/records.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEventName } from '../../core/hooks/events.ts';
import { contentText } from '../../core/transcripts/records.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { asFields, recordsWith, textAt } from '../fields.ts';
import { handedIn, readResult, withoutHookContext } from './results.ts';
import { geminiToolCall } from './tools.ts';

const EVENTS = new Map<string, HookEventName>([
  ['beforeagent', 'prompt'],
  ['beforetool', 'pre-tool'],
  ['aftertool', 'post-tool'],
  ['afteragent', 'stop'],
]);

/** It cuts no context, and machine rules have no other way in. */
const CONTEXT_LIMIT = 100_000;

function readTool(payload: Fields): Reading['tool'] {
  const input = payload.tool_input;
  // The tool's own name does not say where the server's ends.
  const { server_name: server, tool_name: tool } = asFields(payload.mcp_context);
  if (typeof server === 'string' && typeof tool === 'string') return { name: `mcp__${server}__${tool}`, input };
  const name = textAt(payload, 'tool_name');
  return { name, input, cwd: name === 'run_shell_command' ? textAt(asFields(input), 'dir_path') : undefined };
}

function readEvent(payload: Fields, name: HookEventName): Partial<Reading> {
  const input = asFields(payload.tool_input);
  switch (name) {
    case 'prompt': {
      const prompt = withoutHookContext(textAt(payload, 'prompt') ?? '');
      // Being sent back counts as a prompt.
      return { prompt, only: prompt.startsWith(INJECTED_PREFIX) ? 'echo' : undefined };
    }
    case 'post-tool': {
      const { llmContent, error } = asFields(payload.tool_response);
      return { result: readResult(textAt(payload, 'tool_name'), contentText(llmContent), Boolean(error)) };
    }
    case 'subagent-start':
      return { subagent: { type: textAt(input, 'agent_name') } };
    case 'subagent-stop':
      return { reply: handedIn(input) };
    case 'stop':
      // `prompt_response` is all that was said since the prompt, answers that were sent back included.
      return textAt(payload, 'transcript_path') ? {} : { reply: textAt(payload, 'prompt_response') };
    default:
      return {};
  }
}

/** A subagent is briefed through the prompt that starts it. */
function withContext(context: string, name: HookEventName, payload: Fields): Fields {
  const hookEventName = payload.hook_event_name;
  if (name !== 'subagent-start') return { hookEventName, additionalContext: context };
  const input = asFields(payload.tool_input);
  return { hookEventName, tool_input: { ...input, prompt: `${textAt(input, 'prompt') ?? ''}\n\n${context}` } };
}

function answer(
  { decision, context, notice, sendBack }: HookAnswer,
  name: HookEventName,
  payload: Fields,
): Fields | undefined {
  const reason = sendBack ?? decision?.reason;
  if (!reason && !context && !notice) return undefined;
  return {
    ...(reason && { decision: 'deny', reason }),
    ...(context && { hookSpecificOutput: withContext(context, name, payload) }),
    systemMessage: notice,
  };
}

export const geminiDialect: Dialect = {
  sent: ({ hook_event_name: event, transcript_path: path }) =>
    EVENTS.has(String(event).toLowerCase()) ||
    (typeof path === 'string' && /[\\/]chats[\\/]session-[^\\/]+$/.test(path)),
  eventNames: EVENTS,
  read: (payload, name) => ({
    sessionId: textAt(payload, 'session_id'),
    cwd: textAt(payload, 'cwd'),
    transcriptPath: textAt(payload, 'transcript_path'),
    tool: readTool(payload),
    source: textAt(payload, 'source'),
    sentBack: payload.stop_hook_active === true,
    // Headless, it waits for an answer for ever, and the payload does not say whether anyone is there.
    canAsk: false,
    ...readEvent(payload, name),
  }),
  toolCall: geminiToolCall,
  answer,
  // What a session starts with is dropped after /clear, so that goes with the first prompt.
  contextEvents: ['prompt', 'post-tool', 'subagent-start'],
  contextLimits: { 'session-start': CONTEXT_LIMIT, prompt: CONTEXT_LIMIT, 'subagent-start': CONTEXT_LIMIT },
  lastReply: (transcript) =>
    contentText(recordsWith(transcript, '"type":"gemini"').findLast(({ type }) => type === 'gemini')?.content),
  speechMark: '"type":"gemini"',
  briefsSubagents: true,
  subagentSigns: {
    transcriptsBeside: (path, sessionId) => join(dirname(path), sessionId),
    parentWentOn: /"type":"user"|"functionResponse":/,
  },
};
