import type { HookEvent, HookEventName } from '../../core/hooks/events.ts';
import { isUsualShell, readOutcome, type AgentSide, type NamedTool } from '../agent-side.ts';
import { claudeTool } from '../common/sent-envelope.ts';
import { textAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';

const EVENTS: Record<HookEventName, string> = {
  'session-start': 'sessionStart',
  prompt: 'beforeSubmitPrompt',
  'pre-tool': 'preToolUse',
  'post-tool': 'postToolUse',
  'subagent-start': 'subagentStart',
  'subagent-stop': 'subagentStop',
  stop: 'stop',
};

/** Shell and MCP calls come through events of their own. */
function toolFields({ name, call, callId, cwd }: HookEvent, [tool, input]: NamedTool): Fields {
  if (name === 'pre-tool' && call?.kind === 'shell') return { hook_event_name: 'beforeShellExecution', ...input, cwd };
  if (name !== 'pre-tool' || call?.kind !== 'mcp') return { tool_name: tool, tool_input: input, tool_use_id: callId };
  const mcp = { mcp_server_name: call.server, tool_name: call.name, tool_input: JSON.stringify(input) };
  return { hook_event_name: 'beforeMCPExecution', ...mcp };
}

export const cursorSide: AgentSide = {
  tool(call, os) {
    if (call.kind === 'shell') return isUsualShell(call, os) ? ['Shell', { command: call.command }] : undefined;
    if (call.kind === 'fetch') return ['Fetch', { url: call.url }];
    if (call.kind === 'mcp') return [`MCP:${call.name}`, call.input];
    const change = call.kind === 'edit' ? call.changes[0] : undefined;
    if (change?.action === 'delete') return ['Delete', { file_path: change.path }];
    // Hooks see an edit as a write of the whole new file, so they are never told what it takes out.
    if (change) return change.removed ? undefined : ['Write', { file_path: change.path, content: change.added ?? '' }];
    return claudeTool(call);
  },
  payload(event, tool) {
    const { name, cwd, result, subagent } = event;
    const stops = name === 'stop' || name === 'subagent-stop';
    return {
      conversation_id: event.sessionId,
      generation_id: 'generation-1',
      hook_event_name: EVENTS[name],
      cursor_version: '3.22.12',
      workspace_roots: [cwd.replaceAll('\\', '/').replace(/^(?=[a-z]:)/i, '/')],
      transcript_path: event.transcriptPath ?? null,
      prompt: event.prompt,
      subagent_type: subagent?.type,
      summary: subagent && event.reply,
      ...(stops && { status: 'completed', loop_count: event.sentBack ? 1 : 0 }),
      ...(tool && toolFields(event, tool)),
      tool_output: result && JSON.stringify({ exitCode: result.exitCode ?? 0, stdout: result.output }),
    };
  },
  hear(output, name) {
    // Anything but a stated permission blocks a call.
    const permission = name === 'pre-tool' ? (output.permission ?? 'deny') : output.continue === false && 'deny';
    return {
      outcome: readOutcome(permission, true),
      reason: textAt(output, 'user_message'),
      context: textAt(output, 'additional_context'),
      sendBack: textAt(output, 'followup_message'),
    };
  },
};
