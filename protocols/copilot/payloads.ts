import { isUsualShell, readOutcome, type AgentSide } from '../agent-side.ts';
import { claudeTool, envelope, hearEnvelope } from '../common/sent-envelope.ts';
import { textAt } from '../fields.ts';
import { writePatch } from '../common/patch.ts';

const KEYS: Record<string, string> = {
  file_path: 'path',
  content: 'file_text',
  old_string: 'old_str',
  new_string: 'new_str',
  subagent_type: 'agent_type',
};

/** Valox wires Copilot's events by Claude's names, which gives Claude's envelope around Copilot's argument keys. */
export const copilotSide: AgentSide = {
  tool(call, os) {
    if (call.kind === 'shell') return isUsualShell(call, os) ? ['Bash', { command: call.command }] : undefined;
    if (call.kind === 'mcp') return [`${call.server}-${call.name}`, call.input];
    const tool = claudeTool(call);
    if (!tool) return call.kind === 'edit' ? ['apply_patch', { input: writePatch(call.changes) }] : undefined;
    return [tool[0], Object.fromEntries(Object.entries(tool[1]).map(([key, value]) => [KEYS[key] ?? key, value]))];
  },
  payload(event, tool) {
    const { result } = event;
    const ending =
      event.call?.kind === 'shell' ? `\n<shellId: 0 completed with exit code ${result?.exitCode ?? 0}>` : '';
    return {
      ...envelope(event, tool),
      timestamp: '2026-01-01T00:00:00.000Z',
      tool_use_id: undefined,
      parent_agent_id: event.subagent && event.sessionId,
      last_assistant_message: event.name === 'subagent-stop' ? event.reply : undefined,
      tool_result: result && { result_type: 'success', text_result_for_llm: result.output + ending },
    };
  },
  hear: (output, name) => ({
    outcome: readOutcome(output.permissionDecision, true),
    reason: textAt(output, 'permissionDecisionReason'),
    context: name === 'prompt' ? undefined : textAt(output, 'additionalContext'),
    sendBack: hearEnvelope(output, name, true).sendBack,
  }),
};
