// What the gates do before and after a tool call.
import { mergeAnswers } from '../../core/hooks/answers.ts';
import type { HookAnswer, HookEvent, ToolCall } from '../../core/hooks/events.ts';
import { labelled } from '../../core/hooks/objections.ts';
import { quietly } from '../../core/quietly.ts';
import { readStatus } from '../../host/git/status.ts';
import { journalFolder, type CallContext } from '../context.ts';
import { withLateEnds } from '../journal/late-ends.ts';
import { noteGap } from '../journal/notes.ts';
import { recordEnd, recordStart, watchCall, type Finished } from '../journal/watch.ts';
import { findCheckout, inProject } from '../state/checkout.ts';
import { isVerifier } from '../verifier/identity.ts';
import { afterCommit, beforeCommit } from './at-commit.ts';
import { isCode } from './code-paths.ts';
import { commits } from './commit.ts';
import { unclearRun } from './messages.ts';
import { runRecords } from './standing.ts';

/** Runs `work`, and leaves a mark if it fails, so that the stop does not take an unrecorded call for none. */
function orGap<T>(context: CallContext, work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    const own = quietly(() => findCheckout(context.root));
    if (own) noteGap(journalFolder(context), own);
    throw thrown;
  }
}

/** `begin` is for when the call is let through. */
export function beforeCall(
  event: HookEvent,
  call: ToolCall,
  context: CallContext,
): { answer: HookAnswer; begin: () => void } {
  const watched = watchCall(event, call, context);
  const gated = watched.filter(({ planned, rules }) => rules.beforeCommit && commits(planned));
  return {
    answer: mergeAnswers(gated.map((each) => beforeCommit(each, event, context))),
    begin: () => orGap(context, () => recordStart(watched, event, context)),
  };
}

function unclearRuns({ entry }: Finished, { agent }: HookEvent): string[] {
  // Nobody takes a call that failed for a pass.
  if (entry.status === 'failed' || !entry.steps.some((step) => 'run' in step && step.test)) return [];
  return withLateEnds([entry], agent)
    .flatMap(runRecords)
    .flatMap((run) => {
      // A run in the background has not ended yet, which is no news.
      return (run.outcome === 'unreported' ? undefined : unclearRun(run)) ?? [];
    });
}

export function afterCall(event: HookEvent, call: ToolCall, context: CallContext, acts: boolean): HookAnswer {
  const finished = orGap(context, () => recordEnd(event, call, context, acts));
  for (const each of finished) if (commits(each.entry)) afterCommit(each, event, context);
  const isGated =
    isVerifier(event, context.computer) || finished.some(({ rules }) => rules.beforeStop || rules.beforeCommit);
  const [unclear] = isGated ? finished.flatMap((each) => unclearRuns(each, event)) : [];
  return unclear ? { context: labelled('tests', unclear) } : {};
}

/** For a gate that broke: whether there may be code to vouch for. Where git cannot say, there may. */
export function mayHoldUntestedCode({ root, policy }: CallContext): boolean {
  const own = findCheckout(root);
  const files =
    own &&
    quietly(() =>
      inProject(
        own,
        readStatus(own.repo.workTree).files.map(({ path }) => path),
      ),
    );
  return own !== undefined && (files?.some((path) => isCode(path, policy.gates?.ignore ?? [])) ?? true);
}
