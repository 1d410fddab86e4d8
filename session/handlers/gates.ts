// Keeps the journal, and holds the agent to the finish gates. A call that only reads loads none of that.
import type { HookAnswer, HookEvent } from '../../core/hooks/events.ts';
import { journalFolder, threadId } from '../../evidence/context.ts';
import { isWatched, isWorthALine, mayAct } from '../../evidence/journal/interest.ts';
import { hasJournal, record } from '../../evidence/journal/store.ts';
import { isVerifier } from '../../evidence/verifier/identity.ts';
import { parseGit } from '../../guards/effects/options.ts';
import { enabledGates } from '../../guards/policy/gate-settings.ts';
import { runEffects } from '../../guards/programs/words.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { describeCause, notRunText, stopNotRun } from '../call/not-run.ts';

async function beforeTool(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  if (!event.call || !isWatched(event, context) || !mayAct(event, context)) return {};
  const { beforeCall } = await import('../../evidence/gates/around-call.ts');
  const { answer, begin } = beforeCall(event, event.call, context);
  context.onOutcome((outcome) => outcome !== 'deny' && begin());
  return answer;
}

async function afterTool(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  if (!event.call || !isWatched(event, context)) return {};
  const acts = mayAct(event, context);
  if (!acts && !isWorthALine(event, context)) return {};
  const { afterCall } = await import('../../evidence/gates/around-call.ts');
  return afterCall(event, event.call, context, acts);
}

async function noteSubagent(event: HookEvent, context: HookContext): Promise<void> {
  const by = threadId(event);
  if (by)
    record(journalFolder(context), { kind: 'subagent', at: Date.now(), by, running: event.name === 'subagent-start' });
  if (!event.subagent?.sessionId && !event.subagent?.changedFiles?.length) return;
  const { adoptChildCalls, recordChildEdits } = await import('../../evidence/journal/child.ts');
  adoptChildCalls(event, context);
  recordChildEdits(event, context);
}

function isStopGated(event: HookEvent, context: HookContext): boolean {
  const { beforeStop, pullRequest } = enabledGates(context.policy.gates);
  return event.name === 'stop' && (beforeStop || pullRequest) && !isVerifier(event, context.computer);
}

async function keepGates(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const { name } = event;
  if (name === 'pre-tool') return beforeTool(event, context);
  if (name === 'post-tool') return afterTool(event, context);
  if (isStopGated(event, context)) return (await import('../../evidence/gates/at-stop.ts')).atStop(event, context);
  if (name === 'subagent-start' || name === 'subagent-stop') await noteSubagent(event, context);
  if (name === 'prompt' && hasJournal(journalFolder(context)))
    record(journalFolder(context), { kind: 'prompt', at: Date.now() });
  return {};
}

/** What a gate that was due says when it broke. Undefined where none was due. */
async function gateNotRun(cause: string, event: HookEvent, context: HookContext): Promise<HookAnswer | undefined> {
  const isCommitDue =
    event.name === 'pre-tool' &&
    enabledGates(context.policy.gates).beforeCommit &&
    runEffects(context.effects()).some(
      ({ program, args }) => program === 'git' && parseGit(args).subcommand === 'commit',
    );
  if (!isCommitDue && !isStopGated(event, context)) return undefined;
  const hasCode = (await import('../../evidence/gates/around-call.ts')).mayHoldUntestedCode(context);
  const text = notRunText(isCommitDue ? 'commit-gate' : 'gates', cause);
  if (hasCode && !isCommitDue) return stopNotRun('gates', cause, event);
  if (hasCode && context.policy.failClosed !== false)
    return { decision: { action: 'ask', guard: 'commit-gate', reason: text } };
  return { notice: text };
}

export const gatesHandler: HookHandler = async (event, context) => {
  try {
    return await keepGates(event, context);
  } catch (thrown) {
    const answer = await gateNotRun(describeCause(thrown, context), event, context);
    if (answer) return answer;
    throw thrown;
  }
};
