// The agent's side of Claude Code's hook protocol: the payload that it sends, and what it makes of the answer.
import type { HookEvent, HookEventName, ToolCall } from '../../core/hooks/events.ts';
import { readOutcome, type Heard, type NamedTool } from '../agent-side.ts';
import { asFields, textAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { CLAUDE_EVENTS } from './envelope.ts';

export function claudeTool(call: ToolCall): NamedTool | undefined {
  switch (call.kind) {
    case 'shell':
      return [
        call.shell === 'bash' ? 'Bash' : 'PowerShell',
        { command: call.command, run_in_background: call.background },
      ];
    case 'read':
      return ['Read', { file_path: call.paths[0] }];
    case 'search': {
      const { pattern, glob, showsContent, paths } = call;
      if (pattern === undefined) return ['Glob', { pattern: glob ?? '*', path: paths[0] }];
      return ['Grep', { pattern, path: paths[0], glob, output_mode: showsContent ? 'content' : undefined }];
    }
    case 'edit': {
      const [change] = call.changes;
      if (!change || change.action === 'delete') return undefined;
      const { path: file_path, added = '', removed = '' } = change;
      if (change.action === 'write') return ['Write', { file_path, content: added }];
      return ['Edit', { file_path, old_string: removed, new_string: added }];
    }
    case 'fetch':
      return ['WebFetch', { url: call.url }];
    case 'mcp':
      return [`mcp__${call.server || 'mcp'}__${call.name}`, call.input];
    case 'spawn':
      return ['Agent', { subagent_type: call.subagent, prompt: call.prompt }];
    case 'other':
      return [call.tool, call.input];
  }
}

export function envelope(event: HookEvent, tool: NamedTool | undefined): Fields {
  const stops = event.name === 'stop' || event.name === 'subagent-stop';
  return {
    session_id: event.sessionId,
    transcript_path: event.transcriptPath,
    cwd: event.cwd,
    hook_event_name: CLAUDE_EVENTS[event.name],
    agent_id: event.subagent?.id,
    agent_type: event.subagent?.type,
    agent_transcript_path: event.subagent?.transcriptPath,
    source: event.name === 'session-start' ? (event.source ?? 'startup') : undefined,
    prompt: event.prompt,
    ...(tool && { tool_name: tool[0], tool_input: tool[1], tool_use_id: event.callId }),
    ...(stops && { stop_hook_active: event.sentBack ?? false, last_assistant_message: event.reply }),
  };
}

export function claudePayload(event: HookEvent, tool: NamedTool | undefined): Fields {
  const { result } = event;
  const failure = result && (result.failed ?? Boolean(result.exitCode));
  return {
    ...envelope(event, tool),
    background_tasks: event.backgroundWork ? [{ status: 'running' }] : undefined,
    ...(failure
      ? { hook_event_name: 'PostToolUseFailure', error: `Exit code ${result.exitCode ?? 1}\n${result.output}` }
      : { tool_response: result && { stdout: result.output, stderr: '', interrupted: false } }),
  };
}

export function hearEnvelope(output: Fields, name: HookEventName, asks: boolean): Heard {
  const given = asFields(output.hookSpecificOutput);
  const specific = 'hookEventName' in given ? given : {};
  const block = output.decision === 'block' ? textAt(output, 'reason') : undefined;
  const refused = name === 'prompt' ? block : undefined;
  return {
    outcome: refused ? 'deny' : readOutcome(specific.permissionDecision, asks),
    reason: refused ?? textAt(specific, 'permissionDecisionReason'),
    context: textAt(specific, 'additionalContext'),
    notice: textAt(output, 'systemMessage'),
    sendBack: refused ? undefined : block,
  };
}
