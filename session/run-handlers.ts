import { messageOf } from '../core/findings.ts';
import { mergeAnswers } from '../core/hook-answers.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../core/hook-events.ts';
import { writeOutput } from '../host/hook-process.ts';
import { withDeadline } from '../core/deadline.ts';
import type { HookContext, HookHandler } from './context.ts';
import { driftHandler } from './handlers/drift.ts';
import { gatesHandler } from './handlers/gates.ts';
import { guardHandler } from './handlers/guard.ts';
import { lessonsHandler } from './handlers/lessons.ts';
import { machineRulesHandler } from './handlers/machine-rules.ts';
import { profileHandler } from './handlers/profile.ts';
import { userHooksHandler } from './handlers/user-hooks.ts';
import { verifierHandler } from './handlers/verifier.ts';
import { cannotJudge, DEADLINE_MS } from './respond.ts';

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

/** The model and the person should know whose objection it is. The user's own hooks speak for themselves. */
function signed(answer: HookAnswer): HookAnswer {
  const { decision } = answer;
  if (!decision || decision.guard === 'user-hook' || decision.reason.startsWith(INJECTED_PREFIX)) return answer;
  return { ...answer, decision: { ...decision, reason: `${INJECTED_PREFIX} [${decision.guard}] ${decision.reason}` } };
}

function failed(thrown: unknown, protects: boolean, { name }: HookEvent, { machine, policy }: HookContext): HookAnswer {
  if (machine.env.VALOX_DEBUG) writeOutput(`${thrown instanceof Error ? thrown.stack : String(thrown)}\n`, 2);
  return protects && name === 'pre-tool' && policy.failClosed !== false ? cannotJudge(messageOf(thrown)) : {};
}

export async function runHandlers(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const answers: (HookAnswer | Promise<HookAnswer>)[] = [];
  const start = (): void => {
    for (const { handle, protects = false } of HANDLERS) {
      const answer = (async () => handle(event, context))();
      answers.push(answer.catch((thrown: unknown) => failed(thrown, protects, event, context)));
    }
  };
  try {
    // A deadline costs a thread, so there is one for all. It covers what handlers do before they first wait.
    if (event.name === 'pre-tool') withDeadline(DEADLINE_MS, start);
    else start();
  } catch (thrown) {
    answers.push(failed(thrown, true, event, context));
  }
  const settled: HookAnswer[] = [];
  for (const answer of answers) settled.push(await answer);
  return mergeAnswers(settled.map(signed));
}
