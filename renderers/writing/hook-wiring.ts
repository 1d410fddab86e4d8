// Nothing that ends up in a hook entry may change between versions: Codex stops trusting an entry that differs.
import type { HookEventName } from '../../core/hooks/events.ts';
import type { Json, JsonEntry } from '../../core/repo/outputs.ts';

/** An agent's own event names, each with the event that hook.cjs is told. */
export type EventNames = Readonly<Record<string, HookEventName>>;

/** Claude Code's names, which Codex, Grok and Copilot share. */
export const COMMON_EVENTS: EventNames = {
  SessionStart: 'session-start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'pre-tool',
  PostToolUse: 'post-tool',
  SubagentStart: 'subagent-start',
  SubagentStop: 'subagent-stop',
  Stop: 'stop',
};

type Entry = (event: HookEventName, name: string) => Json;

/** For a file that is shared with the user: one item in each event's list. */
export function hookItems(events: EventNames, entry: Entry): JsonEntry[] {
  return Object.entries(events).map(([name, event]) => ({
    mode: 'item',
    at: ['hooks', name],
    value: entry(event, name),
  }));
}

export function hookTable(events: EventNames, entry: Entry): Record<string, Json> {
  return Object.fromEntries(Object.entries(events).map(([name, event]) => [name, [entry(event, name)]]));
}
