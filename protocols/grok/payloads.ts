import { isUsualShell, type AgentSide } from '../agent-side.ts';
import { CLAUDE_EVENTS } from '../common/envelope.ts';
import { claudeTool, hearEnvelope } from '../common/sent-envelope.ts';

const NAMES: Record<string, string> = {
  Write: 'write',
  Edit: 'search_replace',
  Grep: 'grep',
  WebFetch: 'web_fetch',
  Agent: 'spawn_subagent',
};

export const grokSide: AgentSide = {
  tool(call, os) {
    if (call.kind === 'read') return ['read_file', { target_file: call.paths[0] }];
    if (call.kind === 'shell') {
      return isUsualShell(call, os) ? ['run_terminal_command', { command: call.command }] : undefined;
    }
    if (call.kind === 'mcp') {
      const name = `${call.server}__${call.name}`;
      return [name, { tool_name: name, tool_input: call.input }];
    }
    const tool = claudeTool(call);
    return tool && [NAMES[tool[0]] ?? tool[0], tool[1]];
  },
  payload(event, tool) {
    const { name, result, subagent } = event;
    const exitCode = result?.exitCode ?? (result?.failed ? 1 : 0);
    const toolResult = result && { exit_code: exitCode, output_for_prompt: `exit: ${exitCode}\n${result.output}` };
    const twins = { toolName: tool?.[0], tool_name: tool?.[0], toolInput: tool?.[1], tool_input: tool?.[1] };
    return {
      hookEventName: CLAUDE_EVENTS[name].replace(/\B[A-Z]/g, '_$&').toLowerCase(),
      hook_event_name: CLAUDE_EVENTS[name],
      sessionId: event.sessionId,
      session_id: event.sessionId,
      cwd: event.cwd,
      workspaceRoot: `${event.cwd}/`,
      timestamp: '2026-01-01T00:00:00+00:00',
      transcriptPath: event.transcriptPath,
      permissionMode: 'bypassPermissions',
      permission_mode: 'bypassPermissions',
      subagentId: subagent?.id,
      subagentType: subagent?.type,
      source: name === 'session-start' ? (event.source ?? 'new') : undefined,
      prompt: event.prompt,
      reason: name === 'stop' ? 'end_turn' : undefined,
      stopHookActive: event.sentBack,
      lastAssistantMessage: event.reply,
      backgroundTasks: event.backgroundWork ? [{ status: 'running' }] : undefined,
      ...(tool && { ...twins, toolUseId: event.callId, toolInputTruncated: false, toolResult }),
    };
  },
  hear(output, name) {
    const heard = hearEnvelope(output, name, false);
    return name === 'pre-tool' || name === 'post-tool' ? heard : { ...heard, context: undefined };
  },
};
