// The user's own hooks are written for Claude Code's protocol, whichever agent is running.
import type { HookAnswer, HookEvent, ToolCall } from '../core/hooks/events.ts';
import { resolvePath } from '../guards/effects/paths.ts';
import type { Place } from '../guards/effects/model.ts';
import { claudePayload, claudeTool } from './common/sent-envelope.ts';
import { REFERENCE_AGENT } from './dialects.ts';
import { asFields, textAt } from './fields.ts';
import type { Fields } from '../core/formats/records.ts';

/** The file in `.valox/` that lists them, merged from the layers. */
export const USER_HOOKS_FILE = 'user-hooks.json';

export interface UserHook {
  /** Claude Code's name for it. */
  event: string;
  matcher?: string;
  command: string;
  args?: string[];
  shell?: 'bash' | 'powershell';
  /** Its CLAUDE_PLUGIN_ROOT, from the layer's folder. */
  root?: string;
  timeout?: number;
  onFailure?: 'block' | 'continue';
}

/** As in Claude Code: plain names must be equal, and anything else is a regular expression. */
export function matcherPattern(matcher: string = ''): RegExp {
  if (matcher === '' || matcher === '*') return /(?:)/;
  return new RegExp(/^[\w|-]+$/.test(matcher) ? `^(?:${matcher})$` : matcher);
}

/** Claude Code edits one file a call, and gives its absolute path. */
function asClaudeCalls(call: ToolCall, place: Place): ToolCall[] {
  if (call.kind === 'read') return call.paths.map((path) => ({ ...call, paths: [resolvePath(path, place)] }));
  if (call.kind !== 'edit') return [call];
  const byPath = new Map<string, (typeof call.changes)[number]>();
  for (const change of call.changes) {
    const path = resolvePath(change.path, place);
    const { added, removed } = byPath.get(path) ?? {};
    const joined = (earlier?: string, later?: string): string | undefined => (earlier ? `${earlier}\n${later}` : later);
    byPath.set(path, { ...change, path, added: joined(added, change.added), removed: joined(removed, change.removed) });
  }
  return [...byPath.values()].map((change) => ({ ...call, changes: [change] }));
}

/** What Claude Code would have sent for this event: one payload, or one for each file of a patch. */
export function claudeShapedPayloads(event: HookEvent, sent: Fields, place: Place): Fields[] {
  if (event.agent === REFERENCE_AGENT) return [sent];
  if (!event.call) return [claudePayload(event, undefined)];
  return asClaudeCalls(event.call, place).map((call) => {
    const deleted = call.kind === 'edit' ? call.changes[0]?.path : undefined;
    return claudePayload(event, claudeTool(call) ?? ['Delete', { file_path: deleted }]);
  });
}

export function applies({ event, matcher }: UserHook, payload: Fields): boolean {
  if (event !== payload.hook_event_name) return false;
  if (event === 'Stop' || event === 'UserPromptSubmit') return true;
  return matcherPattern(matcher).test(textAt(payload, 'tool_name', 'source', 'agent_type') ?? '');
}

function objection({ name }: HookEvent, reason: string, action: 'ask' | 'deny' = 'deny'): HookAnswer {
  if (name === 'pre-tool' || name === 'prompt') return { decision: { action, guard: 'user-hook', reason } };
  return name === 'stop' || name === 'subagent-stop' ? { sendBack: reason } : { context: reason };
}

export interface HookRun {
  status?: number;
  stdout: string;
  stderr: string;
  /** Why there is no status. */
  failure?: string;
}

/** A hook's `allow` is not passed on, because it would skip the person's own approval. */
export function userHookAnswer(
  hook: UserHook,
  { status, stdout, stderr, failure }: HookRun,
  event: HookEvent,
): HookAnswer {
  const named = `Valox: your ${hook.event} hook \`${[hook.command, ...(hook.args ?? [])].join(' ')}\``;
  if (status === 2) return objection(event, stderr.trim() || `${named} objected.`);
  if (status !== 0) {
    const notice = `${named} ${failure ?? `exited with ${status}`}. ${stderr.trim().slice(0, 500)}`.trimEnd();
    return hook.onFailure === 'block' && event.name === 'pre-tool' ? objection(event, notice) : { notice };
  }
  const output = asFields(stdout.trim());
  const specific = asFields(output.hookSpecificOutput);
  const plain = (event.name === 'session-start' || event.name === 'prompt') && !stdout.trimStart().startsWith('{');
  const action = output.decision === 'block' ? 'deny' : specific.permissionDecision;
  const reason = textAt(specific, 'permissionDecisionReason') ?? textAt(output, 'reason') ?? `${named} objected.`;
  return {
    context: plain ? stdout.trim() : textAt(specific, 'additionalContext'),
    notice: textAt(output, 'systemMessage'),
    ...((action === 'deny' || action === 'ask') && objection(event, reason, action)),
  };
}
