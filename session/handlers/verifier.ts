// Keeps the verifier read-only, and lets it finish only with a valid verdict.
import { join } from 'node:path';
import { joinTexts } from '../../core/hooks/answers.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import type { Defect } from '../../evidence/verdict/model.ts';
import { acceptedText, MOST_RETRIES, noVerdictText, retryText } from '../../evidence/verifier/messages.ts';
import { opensPullRequest } from '../../guards/builtin/pull-request.ts';
import { appendFile, readState, writeJson } from '../../host/files.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { requireJournal } from '../../evidence/journal/store.ts';
import { journalFolder } from '../../evidence/context.ts';
import { endsLate } from '../call/late-ends.ts';
import { awaitReply } from '../call/last-reply.ts';
import { describeCause, notRunText } from '../call/not-run.ts';
import { objection } from '../../core/hooks/objections.ts';
import { claimOnce, threadFile } from '../state/folder.ts';
import { quietly } from '../../core/quietly.ts';
import { HANDBACK_TOOL, isVerifier, startsVerifier } from '../../evidence/verifier/identity.ts';

interface Progress {
  retries?: number;
  /** When its last answer was accepted or given up on. A subagent can be resumed after that. */
  settledAt?: number;
  /** That answer came through the handback tool, so the message at its stop is not the verdict. */
  handedBack?: boolean;
}

/** Holds what the parent has yet to be told. */
const untoldFile = (context: HookContext): string => join(context.stateFolder, 'no-verdict');
const acceptedFile = (context: HookContext): string => join(context.stateFolder, 'verdict');

function notChecked(thrown: unknown, context: HookContext): Defect {
  return { code: 'not-checked', message: `Valox could not check the answer: ${describeCause(thrown, context)}` };
}

/** Gives `sendBack` while the answer has defects and retries remain. */
async function judge(answer: string, event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const file = threadFile(journalFolder(context), event, 'verifier');
  const { retries = 0, settledAt, handedBack } = readState<Progress>(file) ?? {};
  const isHandback = event.name === 'pre-tool';
  if (handedBack && !isHandback) {
    writeJson(file, { settledAt } satisfies Progress);
    return {};
  }
  let defects: Defect[];
  try {
    const { parseVerdict } = await import('../../evidence/verdict/parse.ts');
    const { judgeInSession } = await import('../../evidence/verifier/in-session.ts');
    const checked = judgeInSession(parseVerdict(answer), event, context, settledAt);
    const { verdict, state } = checked;
    if (verdict && state && event.name !== 'stop')
      appendFile(acceptedFile(context), `${acceptedText(verdict, state, context.valox)}\n`);
    ({ defects } = checked);
    if (retries < MOST_RETRIES && defects.some(({ code }) => code !== 'verifier-wrote')) {
      writeJson(file, { retries: retries + 1, settledAt } satisfies Progress);
      return { sendBack: retryText(checked, retries + 1) };
    }
  } catch (thrown) {
    defects = [notChecked(thrown, context)];
  }
  quietly(() => writeJson(file, { settledAt: Date.now(), handedBack: isHandback } satisfies Progress));
  if (defects.length === 0) return {};
  // At a plain stop there is no parent: `valox verify` judges the last answer itself.
  if (event.name !== 'stop') quietly(() => appendFile(untoldFile(context), `${noVerdictText(defects)}\n`));
  return { notice: `${INJECTED_PREFIX} the verifier gave no valid verdict, so this work is not verified.` };
}

async function beforeTool(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const { call } = event;
  if (!call) return {};
  if (call.kind === 'other' && call.tool === HANDBACK_TOOL) {
    const { sendBack, notice } = await judge(
      typeof call.input.message === 'string' ? call.input.message : '',
      event,
      context,
    );
    return sendBack ? { decision: { action: 'deny', guard: 'verifier', reason: sendBack } } : { notice };
  }
  const { verifierFault } = await import('../../evidence/verifier/in-session.ts');
  const fault = verifierFault(call, context);
  if (!fault) return {};
  return objection(
    'deny',
    'verifier',
    `The verifier is read-only, and may not ${fault}. Report what needs changing as a finding, and a check that you cannot run as NOT RUN.`,
  );
}

async function atStop(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const reply = await awaitReply(event);
  // An answer that was not seen is not sent back. `valox verify` judges the last one itself.
  return reply === undefined ? {} : judge(reply, event, context);
}

/** What the parent has not heard yet. With no journal, no answer can be checked and no note left for it either. */
function untoldNews(event: HookEvent, context: HookContext): string | undefined {
  try {
    if (startsVerifier(event)) requireJournal(journalFolder(context));
  } catch (thrown) {
    return noVerdictText([notChecked(thrown, context)]);
  }
  return claimOnce(untoldFile(context))?.trimEnd();
}

/** The person who is asked about a pull request learns whether its code is what the verifier judged. */
async function remarkOnVerdict({ cwd }: HookEvent, context: HookContext): Promise<HookAnswer> {
  try {
    const { describeStatus, verdictStatus } = await import('../../evidence/verifier/last-verdict.ts');
    const { locateInRepo, ownCheckout } = await import('../../evidence/state/checkout.ts');
    const own = ownCheckout(context.root);
    const folder = context.effects().findLast((effect) => effect.kind === 'run')?.cwd ?? cwd;
    const checkout = locateInRepo(own, folder)?.checkout ?? own;
    return { remark: describeStatus(verdictStatus(context.computer, checkout, context.policy.gates?.ignore)) };
  } catch (thrown) {
    return { remark: notRunText('verifier', describeCause(thrown, context)) };
  }
}

export const verifierHandler: HookHandler = (event, context) => {
  const { name } = event;
  if (isVerifier(event, context.computer)) {
    if (name === 'pre-tool') return beforeTool(event, context);
    return name === 'stop' || name === 'subagent-stop' ? atStop(event, context) : {};
  }
  if (name === 'pre-tool' && opensPullRequest(context.effects())) return remarkOnVerdict(event, context);
  // Where the agent will not wait for a call's end, the news goes with its start.
  const withCall = endsLate(event) ? 'pre-tool' : 'post-tool';
  if (event.subagent?.id || ![withCall, 'prompt', 'stop'].includes(name)) return {};
  const untold = untoldNews(event, context);
  const accepted = claimOnce(acceptedFile(context))?.trimEnd();
  return name === 'stop' ? { sendBack: untold } : { context: joinTexts([accepted, untold]) };
};
