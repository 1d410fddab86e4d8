// `hook.cjs rehearse` answers many payloads in one process, for `guard test`. They take a live call's path from the
// payload's text to the answer's, but on the cases' imagined computer, with the guards alone, and nothing is stored.
import type { HookAnswer } from '../../core/hooks/events.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { caseSituation } from '../../guards/cases/case.ts';
import { decide } from '../../guards/policy/decide.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { withDeadline } from '../../core/deadline.ts';
import type { ReadEvent } from '../../protocols/dialects.ts';
import { approvalCode } from '../state/approvals.ts';
import { guardAnswer } from '../handlers/guard.ts';
import { cannotJudge, DEADLINE_MS, respond, withApprovalCode } from './respond.ts';

export interface Rehearsal {
  policy: Policy;
  /** `row` chooses the imagined computer. */
  calls: { args: string[]; payload: string; row: Parameters<typeof caseSituation>[0] }[];
}

export interface Rehearsed {
  output: string;
  /** The guards that stopped the call. */
  guards: string[];
}

function judge(
  { event, flaw }: ReadEvent,
  row: Rehearsal['calls'][0]['row'],
  policy: Policy,
  guards: string[],
): HookAnswer {
  const { call, canAsk } = event;
  if (!call) return policy.failClosed === false ? {} : cannotJudge(flaw ?? 'it names no tool');
  const situation = caseSituation(row);
  const place = { ...situation.place, cwd: event.cwd };
  const decided = withDeadline(DEADLINE_MS, () => decide(deriveEffects(call, place), situation, policy));
  guards.push(...decided.fired.filter(({ action }) => action === decided.action).map(({ guard }) => guard));
  const { decision } = guardAnswer(decided);
  if (decision?.action !== 'ask' || canAsk) return { decision };
  const reason = withApprovalCode(decision.reason, `valox approve ${approvalCode(event, call)}`, false);
  return { decision: { ...decision, action: 'deny', reason } };
}

export async function rehearse({ policy, calls }: Rehearsal): Promise<Rehearsed[]> {
  const answers: Rehearsed[] = [];
  for (const { args, payload, row } of calls) {
    const guards: string[] = [];
    const request = { args, input: { text: payload, whole: true }, cwd: '/', env: {} };
    answers.push({ output: await respond(request, (read) => judge(read, row, policy, guards)), guards });
  }
  return answers;
}
