// Keeps the verifier read-only, and lets it finish only with a valid verdict.
import { join } from 'node:path';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import { commandPrograms } from '../../evidence/gates/rules.ts';
import type { Defect, ParsedVerdict } from '../../evidence/verdict/model.ts';
import { MOST_RETRIES, noVerdictText, retryText } from '../../evidence/verifier/messages.ts';
import { ownCalls } from '../../evidence/verifier/own-calls.ts';
import { HANDBACK_TOOL, readOnlyFault } from '../../evidence/verifier/read-only.ts';
import { appendFile, readState, writeJson } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { journalFolder, projectRoot, readJournal, requireJournal } from '../../evidence/journal/store.ts';
import { rulesFor } from '../../evidence/gates/project-rules.ts';
import { awaitReply } from '../call/last-reply.ts';
import { describeCause } from '../call/not-run.ts';
import { objection } from '../../core/hooks/objections.ts';
import { claimOnce, threadFile } from '../state/folder.ts';
import { quietly } from '../../core/quietly.ts';
import { answerDefects, type VerifierRun } from '../../evidence/verifier/answer.ts';
import { isVerifier, startsVerifier } from '../../evidence/verifier/identity.ts';

interface Progress {
  retries?: number;
  /** When its last answer was accepted or given up on. A subagent can be resumed after that. */
  settledAt?: number;
  /** That answer came through the handback tool, so the message at its stop is not the verdict. */
  handedBack?: boolean;
}

/** Holds what the parent has yet to be told. */
const untoldFile = (context: HookContext): string => join(context.stateFolder, 'no-verdict');

function notChecked(thrown: unknown, context: HookContext): Defect {
  return { code: 'not-checked', message: `Valox could not check the answer: ${describeCause(thrown, context)}` };
}

/** The verdict, where it is well formed, and every defect in its shape or its evidence. */
async function check(
  answer: string,
  event: HookEvent,
  context: HookContext,
  settledAt: number | undefined,
): Promise<ParsedVerdict> {
  const folder = journalFolder(context);
  requireJournal(folder);
  const journal = readJournal(folder, event.agent);
  const run: VerifierRun = {
    root: context.root,
    place: { ...context.place, cwd: projectRoot(context) },
    rules: rulesFor(context.root, context.policy.gates),
    entries: journal.entries,
    calls: ownCalls(event, context, journal, settledAt),
    callsAreGuessed: DIALECTS[event.agent].subagentCallsUnmarked,
  };
  const { parseVerdict } = await import('../../evidence/verdict/parse.ts');
  const parsed = parseVerdict(answer);
  return { verdict: parsed.verdict, defects: await answerDefects(parsed, run) };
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
    const checked = await check(answer, event, context, settledAt);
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
  const { gates } = context.policy;
  const checks = [
    ...rulesFor(context.root, gates).tests.flat(),
    ...(gates?.['verifier-commands'] ?? []).flatMap(commandPrograms),
  ];
  const fault = readOnlyFault(call, context.effects(), checks);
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

export const verifierHandler: HookHandler = (event, context) => {
  const { name } = event;
  if (isVerifier(event, context.computer)) {
    if (name === 'pre-tool') return beforeTool(event, context);
    return name === 'stop' || name === 'subagent-stop' ? atStop(event, context) : {};
  }
  if (event.subagent?.id || !['post-tool', 'prompt', 'stop'].includes(name)) return {};
  const untold = untoldNews(event, context);
  return name === 'stop' ? { sendBack: untold } : { context: untold };
};
