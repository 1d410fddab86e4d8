// The payloads come from Valox's own plugin: Claude Code's envelope around OpenCode's tools.
import type { Fields } from '../../core/formats/records.ts';
import { isHookEventName, type ToolResult } from '../../core/hooks/events.ts';
import { readEnvelope, readToolOutput } from '../common/envelope.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { asFields, textAt, textsAt } from '../fields.ts';
import { opencodeToolCall, withServerMarked } from './tools.ts';

/** The system prompt has no limit of its own. */
const BRIEF_LIMIT = 100_000;

function readTool(payload: Fields): Reading['tool'] {
  const name = textAt(payload, 'tool_name');
  const input = asFields(payload.tool_input);
  if (name === 'bash') return { name, input: { ...input, shell: payload.shell }, cwd: textAt(input, 'workdir') };
  return { name: name && withServerMarked(name, textsAt(payload, 'mcp_servers')), input };
}

function readToolResult({ tool_response: response }: Fields): ToolResult {
  const { exit, isError } = asFields(response);
  const output = readToolOutput(response);
  if (typeof exit === 'number') return { output, exitCode: exit, failed: exit !== 0 };
  // A command that timed out or was interrupted has a null there.
  return { output, failed: exit === null || isError === true };
}

export const opencodeDialect: Dialect = {
  sent: (payload) => payload.client === 'opencode',
  guessEvent: (payload) => textsAt(payload, 'event').find(isHookEventName),
  read: (payload, name) => ({
    ...readEnvelope(payload),
    tool: readTool(payload),
    result: name === 'post-tool' ? readToolResult(payload) : undefined,
    canAsk: false,
  }),
  toolCall: opencodeToolCall,
  contextEvents: ['session-start', 'subagent-start', 'prompt', 'pre-tool', 'post-tool'],
  contextLimits: { 'session-start': BRIEF_LIMIT, 'subagent-start': BRIEF_LIMIT },
  briefsSubagents: true,
  answer({ decision, context, notice, sendBack, everyCall }, name) {
    // Before a call, the plugin takes silence for a hook that broke.
    const isSilent = name !== 'pre-tool' && !(decision || context || notice || sendBack || everyCall);
    return isSilent ? undefined : { deny: decision?.reason, context, notice, sendBack, everyCall };
  },
};
