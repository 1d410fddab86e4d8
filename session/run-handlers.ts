import { messageOf } from '../core/findings.ts';
import type { HookAnswer, HookEvent } from '../core/hook-events.ts';
import { withDeadline, writeOutput } from '../host/hook-process.ts';
import type { HookContext, HookHandler } from './context.ts';
import { joinTexts } from './delivery.ts';
import { driftHandler } from './handlers/drift.ts';
import { gatesHandler } from './handlers/gates.ts';
import { guardHandler } from './handlers/guard.ts';
import { lessonsHandler } from './handlers/lessons.ts';
import { machineRulesHandler } from './handlers/machine-rules.ts';
import { profileHandler } from './handlers/profile.ts';
import { userHooksHandler } from './handlers/user-hooks.ts';
import { verifierHandler } from './handlers/verifier.ts';
import { cannotJudge } from './respond.ts';

/** Agents run a call whose hook times out, so Valox gives up first, and says no. */
export const DEADLINE_MS = 5000;

/** In the order of their texts. The failure of one that `protects` stops the call; the others only advise. */
const HANDLERS: { handle: HookHandler; protects?: true }[] = [
  { handle: driftHandler },
  { handle: machineRulesHandler },
  { handle: profileHandler, protects: true },
  { handle: guardHandler, protects: true },
  { handle: verifierHandler, protects: true },
  { handle: gatesHandler },
  { handle: lessonsHandler },
  { handle: userHooksHandler },
];

/** A denial beats an ask. A person who is asked hears every reason, since one answer covers them all. */
export function mergeAnswers(answers: readonly HookAnswer[]): HookAnswer {
  const decisions = answers.flatMap(({ decision }) => decision ?? []);
  const strongest = decisions.find(({ action }) => action === 'deny') ?? decisions[0];
  const reasons = decisions.filter(({ action }) => action === strongest?.action).map(({ reason }) => reason);
  const noted = answers.flatMap((answer) => answer.noted ?? []);
  return {
    decision: strongest && { ...strongest, reason: reasons.join('\n') },
    noted: noted.length > 0 ? noted : undefined,
    context: joinTexts(answers.map(({ context }) => context)),
    notice: joinTexts(answers.map(({ notice }) => notice)),
    sendBack: joinTexts(answers.map(({ sendBack }) => sendBack)),
  };
}

export async function runHandlers(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const answers: HookAnswer[] = [];
  for (const { handle, protects } of HANDLERS) {
    try {
      answers.push(await withDeadline(DEADLINE_MS, () => handle(event, context)));
    } catch (thrown) {
      if (context.machine.env.VALOX_DEBUG)
        writeOutput(`${thrown instanceof Error ? thrown.stack : String(thrown)}\n`, 2);
      if (protects && event.name === 'pre-tool' && context.policy.failClosed !== false) {
        return mergeAnswers([...answers, cannotJudge(messageOf(thrown))]);
      }
    }
  }
  return mergeAnswers(answers);
}
