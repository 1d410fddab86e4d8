// The agent's side of a hook call: the payload that each really sends, and what it makes of the answer.
import type { AgentId } from '../core/agents.ts';
import type { HookEvent, HookEventName, Outcome, ToolCall } from '../core/hooks/events.ts';
import { PROTOCOLS } from './all.ts';
import { osForPath } from './dialects.ts';
import { asFields } from './fields.ts';
import type { Fields } from '../core/formats/records.ts';
import type { Heard } from './agent-side.ts';

export type EventToSend = Pick<HookEvent, 'name' | 'cwd'> & Partial<HookEvent>;

/** No agent has a tool for cmd; they start it from PowerShell. */
function asSent(call: ToolCall): ToolCall {
  if (call.kind !== 'shell' || call.shell !== 'cmd') return call;
  return { ...call, shell: 'powershell', command: `cmd /c '${call.command.replaceAll("'", "''")}'` };
}

/** Undefined where the agent has no such event or tool. */
export function buildPayload(agent: AgentId, event: EventToSend): Fields | undefined {
  const side = PROTOCOLS[agent].side;
  const tool = event.call && side.tool(asSent(event.call), osForPath(event.cwd));
  if (event.call && !tool) return undefined;
  return side.payload({ sessionId: 'session-1', callId: 'call-1', canAsk: true, ...event, agent }, tool);
}

/** What the agent does on reading a hook's output. A denial that carries an approval code counts as `ask`. */
export function readAnswer(agent: AgentId, name: HookEventName, output: string): Heard & { code?: string } {
  const heard = PROTOCOLS[agent].side.hear(asFields(output), name);
  const code = / approve ([\da-f]{8})`/.exec(heard.reason ?? '')?.[1];
  const outcome: Outcome = code && heard.outcome === 'deny' ? 'ask' : heard.outcome;
  return { ...heard, outcome, code };
}
