// Keeps the verifier read-only, and lets it finish only with a valid verdict.
import { join } from 'node:path';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import { journalCalls, editedPaths, type CallEntry } from '../../evidence/journal/entries.ts';
import { commandPrograms } from '../../evidence/gates/rules.ts';
import type { Defect, ParsedVerdict } from '../../evidence/verdict/model.ts';
import { HANDBACK_TOOL, readOnlyFault } from '../../evidence/verifier/read-only.ts';
import { VERDICT_SHAPE } from '../../evidence/verifier/shape.ts';
import { appendFile, readState, writeJson } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import {
  journalFolder,
  projectRoot,
  readJournal,
  requireJournal,
  rulesFor,
  threadId,
  VERIFY_RUN,
  type Journal,
} from '../state/journal.ts';
import { awaitReply } from '../call/last-reply.ts';
import { describeCause } from '../call/not-run.ts';
import { labelled, objection } from '../call/objections.ts';
import { quietly, claimOnce, threadFile } from '../state/folder.ts';
import { answerDefects, isVerifier, startsVerifier, type VerifierRun } from '../verifier/run.ts';

const MOST_RETRIES = 3;
const MOST_DEFECTS_SHOWN = 12;

interface Progress {
  retries?: number;
  /** When its last answer was accepted or given up on. A subagent can be resumed after that. */
  settledAt?: number;
  /** That answer came through the handback tool, so the message at its stop is not the verdict. */
  handedBack?: boolean;
}

/** Holds what the parent has yet to be told. */
const untoldFile = (context: HookContext): string => join(context.stateFolder, 'no-verdict');

function ownCalls(
  event: HookEvent,
  context: HookContext,
  journal: Journal,
  settledAt: number = 0,
): CallEntry[] | undefined {
  const calls = journalCalls(journal.entries);
  if (context.computer.env[VERIFY_RUN]) return calls;
  if (DIALECTS[event.agent].subagentCallsUnmarked) {
    // All that ran since it started stand in for its own.
    const since = journal.subagents.findLast(({ running }) => running)?.at ?? 0;
    const seen = calls.filter(({ at, command }) => at >= since && command !== undefined);
    return seen.length > 0 ? seen : undefined;
  }
  // What it ran for an earlier verdict says nothing of the edits made since.
  const isStale = calls.some((call) => call.at > settledAt && editedPaths(call).length > 0);
  return calls.filter(({ at, by }) => by === threadId(event) && (!isStale || at > settledAt));
}

function listed(defects: readonly Defect[]): string {
  const lines = defects.slice(0, MOST_DEFECTS_SHOWN).map(({ message }) => `- ${message}`);
  return [...lines, ...(defects.length > lines.length ? [`- And ${defects.length - lines.length} more.`] : [])].join(
    '\n',
  );
}

function retryText({ verdict, defects }: ParsedVerdict, retry: number): string {
  const next = verdict
    ? 'Correct that, and give the whole verdict again.'
    : `Answer again, in this shape and nothing else:\n\n${VERDICT_SHAPE}`;
  return labelled(
    'verifier',
    `This is not a valid verdict (retry ${retry} of ${MOST_RETRIES}):\n${listed(defects)}\n${next}`,
  );
}

function noVerdictText(defects: readonly Defect[]): string {
  const told =
    'There is no valid verdict. Whatever the verifier answered, the work is not verified, and you must tell the user so.';
  return labelled('verifier', `${told}\n${listed(defects)}`);
}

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
  const parsed = await context.companion().parseVerdict(answer);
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
