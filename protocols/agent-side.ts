import type { HookEvent, HookEventName, Outcome, ToolCall } from '../core/hooks/events.ts';
import type { Os } from '../core/computer.ts';
import type { Fields } from '../core/formats/records.ts';

export type NamedTool = [name: string, input: Fields];

export interface Heard {
  outcome: Outcome;
  reason?: string;
  /** Only what would reach the model. */
  context?: string;
  notice?: string;
  sendBack?: string;
}

/** A model of one agent as its hooks see it, written from recorded payloads or else from its documentation. */
export interface AgentSide {
  /** Undefined where the agent has no tool for the call. */
  tool(call: ToolCall, os: Os): NamedTool | undefined;
  payload(event: HookEvent, tool: NamedTool | undefined): Fields | undefined;
  hear(output: Fields, name: HookEventName): Heard;
}

/** Whether a tool that runs the machine's usual shell would run this call. */
export function isUsualShell(call: ToolCall & { kind: 'shell' }, os: Os): boolean {
  return call.shell === (os === 'windows' ? 'powershell' : 'bash');
}

export function readOutcome(word: unknown, asks: boolean): Outcome {
  return word === 'deny' ? 'deny' : word === 'ask' && asks ? 'ask' : 'allow';
}
