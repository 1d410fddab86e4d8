import { isUsualShell, type AgentSide } from '../agent-side.ts';
import { claudeTool, envelope, hearEnvelope } from '../common/sent-envelope.ts';
import { writePatch } from '../common/patch.ts';

export const codexSide: AgentSide = {
  tool(call, os) {
    if (call.kind === 'shell') return isUsualShell(call, os) ? ['Bash', { command: call.command }] : undefined;
    if (call.kind === 'edit') return ['apply_patch', { command: writePatch(call.changes) }];
    if (call.kind === 'spawn') return ['spawn_agent', { agent_type: call.subagent, message: call.prompt }];
    // Codex reads, searches and fetches through its shell.
    return call.kind === 'mcp' || call.kind === 'other' ? claudeTool(call) : undefined;
  },
  payload: (event, tool) => ({
    ...envelope(event, tool),
    turn_id: event.name === 'session-start' ? undefined : 'turn-1',
    model: 'gpt-5.5',
    permission_mode: 'default',
    tool_response: event.result?.output,
  }),
  hear: (output, name) => hearEnvelope(output, name, false),
};
