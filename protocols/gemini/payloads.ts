import type { Fields } from '../../core/formats/records.ts';
import type { HookEvent, HookEventName } from '../../core/hooks/events.ts';
import { isUsualShell, type AgentSide, type NamedTool } from '../agent-side.ts';
import { claudeTool } from '../common/sent-envelope.ts';
import { asFields, textAt } from '../fields.ts';

const EVENTS: Record<HookEventName, string> = {
  'session-start': 'SessionStart',
  prompt: 'BeforeAgent',
  'pre-tool': 'BeforeTool',
  'post-tool': 'AfterTool',
  'subagent-start': 'BeforeTool',
  'subagent-stop': 'BeforeTool',
  stop: 'AfterAgent',
};

function subagentTool({ name, subagent, reply }: HookEvent): NamedTool | undefined {
  if (name === 'subagent-start') return ['invoke_agent', { agent_name: subagent?.type, prompt: '' }];
  return name === 'subagent-stop' ? ['complete_task', { result: reply }] : undefined;
}

function response({ call, result }: HookEvent): Fields | undefined {
  if (!result) return undefined;
  if (call?.kind !== 'shell') return { llmContent: result.output, error: result.failed ? {} : undefined };
  const code = result.exitCode ?? (result.failed ? 1 : 0);
  const told = `Output: ${result.output || '(empty)'}${code ? `\nExit Code: ${code}` : ''}\nProcess Group PGID: 1`;
  return { llmContent: `<untrusted_context>\n${told}\n</untrusted_context>` };
}

export const geminiSide: AgentSide = {
  tool(call, os) {
    switch (call.kind) {
      case 'shell':
        if (!isUsualShell(call, os)) return undefined;
        return ['run_shell_command', { command: call.command, is_background: call.background }];
      case 'read':
        return ['read_file', { file_path: call.paths[0] }];
      case 'search': {
        const { pattern, glob, showsContent, paths } = call;
        if (pattern === undefined) return ['glob', { pattern: glob ?? '*', dir_path: paths[0] }];
        return ['grep_search', { pattern, dir_path: paths[0], include_pattern: glob, names_only: !showsContent }];
      }
      case 'edit': {
        const tool = claudeTool(call);
        return tool && [tool[0] === 'Write' ? 'write_file' : 'replace', tool[1]];
      }
      case 'fetch':
        return ['web_fetch', { prompt: `Summarise ${call.url}` }];
      case 'mcp':
        return [`mcp_${call.server || 'mcp'}_${call.name}`, call.input];
      case 'spawn':
        return ['invoke_agent', { agent_name: call.subagent, prompt: call.prompt }];
      case 'other':
        return [call.tool, call.input];
    }
  },
  payload(event, given) {
    const { name, call } = event;
    const tool = given ?? subagentTool(event);
    // Only a session's own transcript tells its start from Copilot's.
    const ownTranscript = name === 'session-start' ? `${event.cwd}/chats/session-1.jsonl` : '';
    return {
      session_id: event.sessionId,
      transcript_path: event.transcriptPath ?? ownTranscript,
      cwd: event.cwd,
      hook_event_name: EVENTS[name],
      timestamp: '2026-01-01T00:00:00.000Z',
      source: name === 'session-start' ? (event.source ?? 'startup') : undefined,
      prompt: event.prompt,
      ...(tool && { tool_name: tool[0], tool_input: tool[1], tool_response: response(event) }),
      ...(call?.kind === 'mcp' && { mcp_context: { server_name: call.server || 'mcp', tool_name: call.name } }),
      ...(name === 'stop' && { prompt_response: event.reply, stop_hook_active: event.sentBack ?? false }),
    };
  },
  hear(output, name) {
    const reason = output.decision === 'deny' || output.decision === 'block' ? textAt(output, 'reason') : undefined;
    const specific = asFields(output.hookSpecificOutput);
    const context = textAt(specific, 'additionalContext') ?? textAt(asFields(specific.tool_input), 'prompt')?.trim();
    const heard = { context: name === 'pre-tool' ? undefined : context, notice: textAt(output, 'systemMessage') };
    if (name.endsWith('stop')) return { ...heard, outcome: 'allow', sendBack: reason };
    return { ...heard, outcome: reason ? 'deny' : 'allow', reason };
  },
};
