// One hook call from a running agent: the handlers, then approvals, the log, and what can be delivered.
import { join } from 'node:path';
import { joinTexts, mergeAnswers } from '../../core/hooks/answers.ts';
import type { HookAnswer, HookEvent, Outcome } from '../../core/hooks/events.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import type { Effect } from '../../guards/effects/model.ts';
import { writeFile } from '../../host/files.ts';
import type { ReadEvent } from '../../protocols/dialects.ts';
import type { Fields } from '../../core/formats/records.ts';
import { keepCheckpoints } from '../handlers/checkpoints.ts';
import { requestApproval, spendGrant } from '../state/approvals.ts';
import type { HookContext } from './context.ts';
import { withWholeInput } from './cut-input.ts';
import { deliverable } from './delivery.ts';
import { inOrder, isAnsweredElsewhere } from './late-ends.ts';
import { appendToLog } from '../log/append.ts';
import { storableText, loggedCall } from '../log/logged-call.ts';
import { notRunText } from './not-run.ts';
import { policyInForce } from '../state/policy-in-force.ts';
import { cannotJudge, withApprovalCode } from './respond.ts';
import { runHandlers } from './run-handlers.ts';
import { gatherSituation } from '../state/situation.ts';
import { pruneSessions, sessionStateFolder, claimOnce, withMainSession } from '../state/folder.ts';
import { withRunningSubagent } from '../state/running-subagents.ts';
import { quietly } from '../../core/quietly.ts';
import { keepShellFolder, shellFolder } from './shell-folder.ts';
import { trace } from './trace.ts';
import { ownRepo, callPlace, standsDown, whereabouts, type Whereabouts } from './whereabouts.ts';

type Decision = HookAnswer['decision'];

/** An ask passes on a person's grant. Where the agent cannot put the question, it becomes a denial with a code. */
function resolveAsk(decision: Decision, event: HookEvent, context: HookContext): { decision: Decision; code?: string } {
  const { call, canAsk } = event;
  if (decision?.action !== 'ask' || !call || (canAsk && !event.maybeUnattended)) return { decision };
  const { valoxHome } = context.computer;
  const spent = spendGrant(valoxHome, event, call);
  if (spent) return { decision: undefined, code: spent };
  const code = quietly(() => requestApproval(valoxHome, event, call, { ...decision, root: context.root }));
  const reason = code
    ? withApprovalCode(decision.reason, `${context.valox} approve ${code}`, canAsk)
    : `${decision.reason}\nNo approval code could be stored in ${valoxHome}, so the person must do this themselves.`;
  return { decision: { ...decision, action: canAsk ? 'ask' : 'deny', reason }, code };
}

function conclude(answer: HookAnswer, event: HookEvent, context: HookContext): HookAnswer {
  const { decision, code } = resolveAsk(answer.decision, event, context);
  const guard = answer.decision?.guard;
  appendToLog(context.computer.valoxHome, () => ({
    decision: decision?.action ?? 'allow',
    agent: event.agent,
    session: storableText(event.sessionId, 100),
    root: storableText(context.place.project),
    cwd: storableText(event.cwd),
    // What a bare `git push` does depends on it.
    branch:
      event.call?.kind === 'shell' && event.call.command.includes('push')
        ? gatherSituation(context).currentBranch(event.cwd)
        : undefined,
    call: event.call && loggedCall(event.call, guard !== undefined && guard !== 'secrets'),
    guard,
    reason: answer.decision && storableText(answer.decision.reason, 600),
    noted: answer.noted,
    code,
  }));
  return { ...answer, decision };
}

async function answerEvent(
  read: ReadEvent,
  payload: Fields,
  where: Whereabouts & Pick<HookContext, 'diagnose'>,
): Promise<HookAnswer> {
  const { computer } = where;
  const { event } = read;
  const { name } = event;
  if (read.only === 'echo') return {};
  if (read.flaw && name !== 'pre-tool')
    return name.endsWith('stop') ? { notice: notRunText(name, `${read.flaw}.`) } : {};
  const stateFolder = sessionStateFolder(computer.valoxHome, event);
  const lastReply = join(stateFolder, 'last-reply');
  if (read.only === 'reply') writeFile(lastReply, event.reply ?? '', 0o600);
  if (read.only) return read.only === 'delivery' ? deliverable({}, event, stateFolder) : {};
  if (name === 'stop') event.reply ??= claimOnce(lastReply);
  if (name === 'session-start') quietly(() => pruneSessions(computer.valoxHome));

  const { policy, problem } = await policyInForce(where);
  // After the call, the shell may have moved on from where the command began.
  if (event.inKeptFolder && name === 'pre-tool') event.cwd = shellFolder(event, stateFolder);
  const place = callPlace(event.cwd, where);
  const listeners: ((outcome: Outcome) => void)[] = [];
  if (event.inKeptFolder) listeners.push((outcome) => outcome !== 'deny' && keepShellFolder(event, place, stateFolder));
  let effects: Effect[] | undefined;
  const context: HookContext = {
    ...where,
    policy,
    stateFolder,
    place,
    payload,
    effects: () => (effects ??= event.call ? deriveEffects(event.call, place) : []),
    onOutcome: (listener) => void listeners.push(listener),
  };
  if (name === 'post-tool') await keepCheckpoints(event, context);
  if (name !== 'pre-tool') {
    // The gates are set in the policy, so without it they would only seem to be met.
    const notice = name === 'stop' && problem ? notRunText('policy', `${problem.what}; ${problem.fix}.`) : undefined;
    return deliverable(mergeAnswers([await runHandlers(event, context), { notice }]), event, stateFolder);
  }

  const obstacle =
    policy.failClosed === false
      ? undefined
      : (read.flaw ?? (problem && `${problem.what}. Ask the person to ${problem.fix}`));
  const judged = obstacle ? cannotJudge(obstacle) : read.flaw ? {} : await runHandlers(event, context);
  const answer = conclude(judged, event, context);
  for (const listener of listeners) quietly(() => listener(answer.decision?.action ?? 'allow'));
  const notKept = answer.decision?.action === 'deny' ? undefined : await keepCheckpoints(event, context);
  return deliverable({ ...answer, notice: joinTexts([answer.notice, notKept]) }, event, stateFolder);
}

export async function answerLiveCall(
  given: ReadEvent,
  wiring: string | undefined,
  payload: Fields,
  { computer, diagnose }: Pick<HookContext, 'computer' | 'diagnose'>,
): Promise<HookAnswer> {
  const time = Date.now();
  const { cwd } = given.event;
  const where = whereabouts(
    computer,
    computer.env.CLAUDE_PROJECT_DIR || cwd,
    cwd,
    wiring === 'plugin' ? undefined : ownRepo(),
  );
  if ((!given.flaw || given.cut) && standsDown(wiring, given.event, where)) return {};
  if (isAnsweredElsewhere(given.event)) return {};
  const whole = withWholeInput(given, payload);
  const event = withRunningSubagent(withMainSession(whole.event, computer.valoxHome), computer.valoxHome);
  const read = { ...whole, event };
  const answer = await inOrder(read.event, sessionStateFolder(computer.valoxHome, read.event), () =>
    answerEvent(read, payload, { ...where, diagnose }),
  );
  trace(computer, { time, wiring, payload, ...read, answer });
  return answer;
}
