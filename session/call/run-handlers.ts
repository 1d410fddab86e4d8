import { errorMessage } from '../../core/findings.ts';
import { mergeAnswers } from '../../core/hooks/answers.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import { writeOutput } from '../../host/hook-process.ts';
import { withDeadline } from '../../core/deadline.ts';
import type { HookContext, HookHandler } from './context.ts';
import { driftHandler } from '../handlers/drift.ts';
import { gatesHandler } from '../handlers/gates.ts';
import { guardHandler } from '../handlers/guard.ts';
import { lateContextHandler } from '../handlers/late-context.ts';
import { lessonsHandler } from '../handlers/lessons.ts';
import { machineRulesHandler } from '../handlers/machine-rules.ts';
import { privateRulesHandler } from '../handlers/private-rules.ts';
import { profileHandler } from '../handlers/profile.ts';
import { subagentLimitsHandler } from '../handlers/subagent-limits.ts';
import { userHooksHandler } from '../handlers/user-hooks.ts';
import { verifierHandler } from '../handlers/verifier.ts';
import { describeCause, noteNotRun } from './not-run.ts';
import { labelled } from '../../core/hooks/objections.ts';
import { withSetting } from './refusal-setting.ts';
import { cannotJudge, DEADLINE_MS } from './respond.ts';

interface Check {
  name: string;
  handle: HookHandler;
  /** Its failure before a tool call stops the call. */
  protects?: true;
}

/** In the order of their texts. */
const CHECKS: Check[] = [
  { name: 'late-context', handle: lateContextHandler },
  { name: 'drift', handle: driftHandler },
  { name: 'private-rules', handle: privateRulesHandler },
  { name: 'machine-rules', handle: machineRulesHandler },
  { name: 'profile', handle: profileHandler, protects: true },
  { name: 'guards', handle: guardHandler, protects: true },
  { name: 'subagent-limits', handle: subagentLimitsHandler, protects: true },
  { name: 'verifier', handle: verifierHandler, protects: true },
  { name: 'gates', handle: gatesHandler },
  { name: 'lessons', handle: lessonsHandler },
  { name: 'your-hooks', handle: userHooksHandler },
];

/** The model and the person should know whose objection it is. The user's own hooks speak for themselves. */
function signed(answer: HookAnswer): HookAnswer {
  const { decision } = answer;
  if (!decision || decision.guard === 'user-hook' || decision.reason.startsWith(INJECTED_PREFIX)) return answer;
  return { ...answer, decision: { ...decision, reason: labelled(decision.guard, decision.reason) } };
}

function failed(thrown: unknown, check: Omit<Check, 'handle'>, event: HookEvent, context: HookContext): HookAnswer {
  if (context.computer.env.VALOX_DEBUG) writeOutput(`${thrown instanceof Error ? thrown.stack : String(thrown)}\n`, 2);
  if (check.protects && event.name === 'pre-tool' && context.policy.failClosed !== false)
    return cannotJudge(errorMessage(thrown));
  return noteNotRun(check.name, describeCause(thrown, context), event, context);
}

export async function runHandlers(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const answers: (HookAnswer | Promise<HookAnswer>)[] = [];
  const start = (): void => {
    for (const check of CHECKS) {
      const answer = (async () => check.handle(event, context))();
      answers.push(answer.catch((thrown: unknown) => failed(thrown, check, event, context)));
    }
  };
  try {
    // A deadline costs a thread, so there is one for all. It covers what handlers do before they first wait.
    if (event.name === 'pre-tool') withDeadline(DEADLINE_MS, start);
    else start();
  } catch (thrown) {
    answers.push(failed(thrown, { name: 'guards', protects: true }, event, context));
  }
  const settled: HookAnswer[] = [];
  for (const answer of answers) settled.push(await answer);
  return mergeAnswers(settled.map((answer) => withSetting(signed(answer), context.policy)));
}
