import type { ToolResult } from '../../core/hooks/events.ts';
import { readToolOutput } from '../common/envelope.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { asFields, textAt, textsAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { cursorToolCall } from './tools.ts';

/** Cursor accepts an "ask" on every tool event, but only this one puts the question; on the others the call runs. */
const ASKING_EVENT = 'beforeShellExecution';

function readTool(payload: Fields): Reading['tool'] {
  const name = textAt(payload, 'tool_name');
  switch (payload.hook_event_name) {
    case 'beforeShellExecution':
    case 'afterShellExecution':
      return { name: 'Shell', input: payload };
    case 'beforeReadFile':
      return { name: 'Read', input: payload };
    case 'afterFileEdit':
      return { name: 'Edit', input: payload };
    case 'beforeMCPExecution': {
      const server = textAt(payload, 'mcp_server_name');
      const prefix = server ? `mcp__${server}__` : 'MCP:';
      return { name: name && prefix + name.replace(/^MCP:/, ''), input: payload.tool_input };
    }
    default: {
      const cwd = name === 'Shell' ? textAt(asFields(payload.tool_input), 'cwd', 'working_directory') : undefined;
      return { name, input: payload.tool_input, cwd };
    }
  }
}

function readToolResult(payload: Fields): ToolResult {
  const error = textAt(payload, 'error_message');
  if (error) return { output: error, failed: true };
  const response = asFields(payload.tool_output);
  if (typeof response.exitCode !== 'number') return { output: textAt(payload, 'tool_output', 'output') ?? '' };
  return { output: readToolOutput(response), exitCode: response.exitCode, failed: response.exitCode !== 0 };
}

function readRole(payload: Fields): Reading['only'] {
  if (payload.hook_event_name === 'afterAgentResponse') return 'reply';
  // The person pressed stop, or the turn broke: sending the agent back would restart it.
  return payload.status === 'aborted' || payload.status === 'error' ? 'echo' : undefined;
}

export const cursorDialect: Dialect = {
  sent: (payload) => 'cursor_version' in payload || 'workspace_roots' in payload || 'conversation_id' in payload,
  read(payload, name) {
    const tool = readTool(payload);
    const type = textAt(payload, 'subagent_type');
    const transcriptPath = textAt(payload, 'agent_transcript_path');
    return {
      sessionId: textAt(payload, 'conversation_id', 'session_id'),
      cwd: textAt(payload, 'cwd') ?? textsAt(payload, 'workspace_roots')[0],
      transcriptPath: textAt(payload, 'transcript_path'),
      subagent: type
        ? {
            id: textAt(payload, 'subagent_id'),
            type,
            transcriptPath,
            sessionId: textAt(payload, 'child_conversation_id'),
            changedFiles: textsAt(payload, 'modified_files'),
          }
        : undefined,
      tool,
      inKeptFolder: tool?.name === 'Shell' && !tool.cwd && !textAt(payload, 'cwd'),
      callId: textAt(payload, 'tool_use_id'),
      result: name === 'post-tool' ? readToolResult(payload) : undefined,
      prompt: textAt(payload, 'prompt'),
      reply: textAt(payload, 'text', 'summary'),
      sentBack: Number(payload.loop_count) > 0,
      only: readRole(payload),
      canAsk: payload.hook_event_name === ASKING_EVENT,
    };
  },
  toolCall: cursorToolCall,
  contextEvents: ['session-start', 'post-tool'],
  startNotAwaited: true,
  subagentCallsUnmarked: true,
  // Silence blocks a call. Cursor's `allow` only falls through to the person's own approval.
  answer({ decision, context, sendBack }, name) {
    if (name === 'prompt') return decision ? { continue: false, user_message: decision.reason } : { continue: true };
    if (decision) return { permission: decision.action, user_message: decision.reason, agent_message: decision.reason };
    if (name === 'pre-tool' || name === 'subagent-start') return { permission: 'allow' };
    return { additional_context: context, followup_message: sendBack };
  },
};
