// The gates at a stop.
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import { labelled } from '../../core/hooks/objections.ts';
import { journalFolder, type CallContext } from '../context.ts';
import type { JournalEntry } from '../journal/entries.ts';
import { withLateEnds } from '../journal/late-ends.ts';
import { clearBaselines, clearGap, hasGap } from '../journal/notes.ts';
import { bounded } from '../journal/observed.ts';
import { record, requireJournal } from '../journal/store.ts';
import { findCheckout } from '../state/checkout.ts';
import { isAboutPullRequest, NO_PULL_REQUEST, showsPullRequest, unmetGate, type UnmetGate } from './finish.ts';
import { missingEvidence } from './messages.ts';
import { judgeWork, type JudgedWork } from './owed.ts';
import { readSession, type Session } from './present.ts';
import { rulesFor } from './project-rules.ts';
import type { GateRules } from './rules.ts';

/** The agent will stop again once its subagent has answered. A subagent that never reported its end is not waited for. */
function waitsForSubagent(
  { backgroundWork, onlyCommandsRunning }: HookEvent,
  entries: readonly JournalEntry[],
): boolean {
  if (!backgroundWork || onlyCommandsRunning) return false;
  const running = new Map(entries.flatMap((entry) => (entry.kind === 'subagent' ? [[entry.by, entry.running]] : [])));
  return [...running.values()].includes(true);
}

function unmetGates({ entries, calls, agent }: Session, work: readonly JudgedWork[], rules: GateRules): UnmetGate[] {
  const unmet: UnmetGate[] = [];
  const untested = rules.beforeStop ? work.find(({ standing }) => standing && standing.state !== 'passed') : undefined;
  if (untested?.standing) {
    const where = untested.checkout ? ` This is about the checkout ${untested.checkout}.` : '';
    unmet.push(
      unmetGate('test-gate', missingEvidence(untested.standing, untested.rules) + where, entries, 'stop', rules),
    );
  }
  const thisTurn = entries.slice(entries.findLastIndex(({ kind }) => kind === 'stop') + 1);
  const changedCode =
    work.some(({ isFresh }) => isFresh) || thisTurn.some((entry) => entry.kind === 'commit' && entry.holdsCode);
  if (rules.pullRequest && changedCode && !withLateEnds(calls.filter(isAboutPullRequest), agent).some(showsPullRequest))
    unmet.push(unmetGate('pr-gate', NO_PULL_REQUEST, entries, 'stop', rules));
  return unmet;
}

export function atStop(event: HookEvent, context: CallContext): HookAnswer {
  const folder = journalFolder(context);
  requireJournal(folder);
  // Outside git there are no states. The first call that needed one has said so.
  const own = findCheckout(context.root);
  if (!own) return {};
  const session = readSession(folder, event.agent);
  const gap = hasGap(folder, own);
  if ((session.calls.length === 0 && !gap) || waitsForSubagent(event, session.entries)) return {};

  const work = judgeWork(session, own, context.policy.gates, gap);
  const unmet = unmetGates(session, work, rulesFor(own.root, context.policy.gates));
  // Tests in the background may never end, so the person is told.
  if (unmet.length > 0 && event.backgroundWork && work.some(({ standing }) => standing?.state === 'unreported'))
    return { notice: `${INJECTED_PREFIX} the tests are still running, so the last code edit is not verified yet.` };
  const due = unmet.find(({ exhausted }) => !exhausted);
  if (due) {
    record(folder, { kind: 'reminder', at: Date.now(), gate: due.guard });
    return { sendBack: labelled(due.guard, `${due.reason} If that cannot be done, tell the user so plainly.`) };
  }

  const guards = unmet.map(({ guard }) => guard);
  const passed = work
    .filter(({ standing }) => standing?.state === 'passed')
    .map(({ checkout, state, paths }) => ({ checkout, state, paths: bounded(paths) }));
  // A gate that gave up stays quiet, but its changes are still owed when the agent next edits code.
  const lastStop = session.entries.findLast((entry) => entry.kind === 'stop');
  const isOwed = guards.includes('test-gate') || (work.length === 0 && lastStop?.unmet.includes('test-gate'));
  record(folder, {
    kind: 'stop',
    at: Date.now(),
    unmet: isOwed ? [...new Set([...guards, 'test-gate' as const])] : guards,
    passed,
  });
  clearGap(folder, own);
  if (!isOwed) clearBaselines(folder);
  const lacking = guards.map((guard) =>
    guard === 'pr-gate' ? 'no pull request' : 'no passing test run of the code as it stands',
  );
  return lacking.length > 0 ? { notice: `${INJECTED_PREFIX} the agent stopped with ${lacking.join(' and ')}.` } : {};
}
