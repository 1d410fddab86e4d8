import { messageOf } from '../core/findings.ts';
import { mergeAnswers } from '../core/hook-answers.ts';
import type { HookAnswer, HookEvent } from '../core/hook-events.ts';
import { withDeadline, writeOutput } from '../host/hook-process.ts';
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
