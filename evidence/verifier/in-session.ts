// The verifier as a hook sees it: which calls are its own, what it may run, and what its answer comes to.
import type { HookEvent, ToolCall } from '../../core/hooks/events.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { journalFolder, projectRoot, threadId, VERIFY_RUN, type CallContext } from '../context.ts';
import { readSession, type Session } from '../gates/present.ts';
import { adoptChildCalls } from '../journal/child.ts';
import { pathWithin, runSteps, type CallEntry } from '../journal/entries.ts';
import { requireJournal } from '../journal/store.ts';
import { plannedEntry } from '../journal/steps.ts';
import { rulesFor } from '../gates/project-rules.ts';
import { commandPrograms } from '../tests/find/configured.ts';
import type { ParsedVerdict } from '../verdict/model.ts';
import { judgeAnswer, type JudgedAnswer, type VerifierRun } from './answer.ts';
import { readOnlyFault } from './read-only.ts';

function ownCalls(
  event: HookEvent,
  context: CallContext,
  { entries, calls }: Session,
): Pick<VerifierRun, 'calls' | 'callsAreGuessed'> {
  if (context.computer.env[VERIFY_RUN]) return { calls };
  const own = calls.filter(({ by }) => by === threadId(event));
  if (own.length > 0 || !DIALECTS[event.agent].subagentCallsUnmarked) return { calls: own };
  // All that ran since it started stand in for its own.
  const since = entries.findLast((entry) => entry.kind === 'subagent' && entry.running)?.at ?? 0;
  const seen: CallEntry[] = calls.filter(({ at, command }) => at >= since && command !== undefined);
  return { calls: seen.length > 0 ? seen : undefined, callsAreGuessed: true };
}

export function judgeInSession(
  parsed: ParsedVerdict,
  event: HookEvent,
  context: CallContext,
  since: number | undefined,
): JudgedAnswer {
  const folder = journalFolder(context);
  requireJournal(folder);
  adoptChildCalls(event, context);
  const session = readSession(folder, event.agent);
  const { root, computer, policy } = context;
  const place = { ...context.place, cwd: projectRoot(context) };
  return judgeAnswer(parsed, {
    root,
    computer,
    place,
    settings: policy.gates,
    session,
    since,
    ...ownCalls(event, context, session),
  });
}

/** What the call would do that a verifier may not. The project's own tests, and the policy's commands, it may run. */
export function verifierFault(call: ToolCall, context: CallContext): string | undefined {
  const { gates } = context.policy;
  const listed = [gates?.['test-command'] ?? [], gates?.['verifier-commands'] ?? []].flat().flatMap(commandPrograms);
  const locate = (path: string): string | undefined => pathWithin(projectRoot(context), path);
  const planned = runSteps(
    plannedEntry({ call, effects: context.effects(), locate, finder: rulesFor(context.root, gates) }, 0),
  );
  const tests = planned.filter(({ test, kind }) => kind === 'unknown' && test && !test.rewrites && !test.unconfirmed);
  return readOnlyFault(call, context.effects(), [
    ...listed.map(({ words }) => words),
    ...tests.map(({ run }) => run.split(' ')),
  ]);
}
