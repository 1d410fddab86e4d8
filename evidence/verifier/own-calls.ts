import type { HookEvent } from '../../core/hooks/events.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import type { CallContext } from '../context.ts';
import { editedPaths, journalCalls, type CallEntry } from '../journal/entries.ts';
import { threadId, VERIFY_RUN, type Journal } from '../journal/store.ts';

/** The calls that a verifier's answer may rest on. Undefined where the agent does not show them. */
export function ownCalls(
  event: HookEvent,
  context: CallContext,
  journal: Journal,
  settledAt: number = 0,
): CallEntry[] | undefined {
  const calls = journalCalls(journal.entries);
  if (context.computer.env[VERIFY_RUN]) return calls;
  if (DIALECTS[event.agent].subagentCallsUnmarked) {
    // All that ran since it started stand in for its own.
    const since = journal.subagents.findLast(({ running }) => running)?.at ?? 0;
    const seen = calls.filter(({ at, command }) => at >= since && command !== undefined);
    return seen.length > 0 ? seen : undefined;
  }
  // What it ran for an earlier verdict says nothing of the edits made since.
  const isStale = calls.some((call) => call.at > settledAt && editedPaths(call).length > 0);
  return calls.filter(({ at, by }) => by === threadId(event) && (!isStale || at > settledAt));
}
