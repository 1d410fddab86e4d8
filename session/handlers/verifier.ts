// Keeps the verifier read-only, and lets it finish only with a valid verdict.
import { join } from 'node:path';
import { messageOf } from '../../core/findings.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hook-events.ts';
import { callsOf, type CallEntry } from '../../guards/gates/journal.ts';
import { programsOf } from '../../guards/gates/rules.ts';
import type { Defect, ParsedVerdict } from '../../guards/verdict/model.ts';
import { HANDBACK_TOOL, readOnlyFault } from '../../guards/verifier/read-only.ts';
import { VERDICT_SHAPE } from '../../guards/verifier/shape.ts';
import { appendFile, readState, readText, writeJson } from '../../host/files.ts';
import { copilotLastReply } from '../../protocols/copilot/last-reply.ts';
import type { HookContext, HookHandler } from '../context.ts';
import { journalFolder, projectRoot, readJournal, rulesFor, threadOf, VERIFY_RUN, type Journal } from '../journal.ts';
import { labelled, objection } from '../objections.ts';
import { quietly, take, threadFile } from '../state.ts';
import { answerDefects, filesChangedBy, isVerifier, wroteDefect, type VerifierRun } from '../verifier-run.ts';

const MOST_RETRIES = 3;
const MOST_DEFECTS_SHOWN = 12;
const TRANSCRIPT_WAIT_MS = 3000;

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
  const calls = callsOf(journal.entries);
  if (context.machine.env[VERIFY_RUN]) return calls;
  // Cursor does not mark a subagent's calls, so all that ran since it started stand in for them.
  if (event.agent === 'cursor') {
    const since = journal.subagents.findLast(({ running }) => running)?.at ?? 0;
    const seen = calls.filter(({ at, command }) => at >= since && command !== undefined);
    return seen.length > 0 ? seen : undefined;
  }
  // What it ran for an earlier verdict says nothing of the edits made since.
  const isStale = calls.some(({ at, steps }) => at > settledAt && steps.some((step) => 'edit' in step));
  return calls.filter(({ at, by }) => by === threadOf(event) && (!isStale || at > settledAt));
}

function listed(defects: readonly Defect[]): string {
  const lines = defects.slice(0, MOST_DEFECTS_SHOWN).map(({ message }) => `- ${message}`);
  return [...lines, ...(defects.length > lines.length ? [`- And ${defects.length - lines.length} more.`] : [])].join(
    '\n',
  );
}

/** An answer that cannot be checked must not pass for a valid one. */
async function parse(answer: string, context: HookContext): Promise<ParsedVerdict> {
  try {
    return await context.companion().parseVerdict(answer);
  } catch (thrown) {
    const message = `Valox could not check the answer (${messageOf(thrown).split('\n')[0]}). Run \`${context.valox} doctor\`.`;
    return { defects: [{ code: 'not-checked', message }] };
  }
}

/** Gives `sendBack` while the answer has defects and retries remain. */
async function judge(answer: string, event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const folder = journalFolder(context);
  const file = threadFile(folder, event, 'verifier');
  const { retries = 0, settledAt, handedBack } = readState<Progress>(file) ?? {};
  const isHandback = event.name === 'pre-tool';
  if (handedBack && !isHandback) {
    writeJson(file, { settledAt } satisfies Progress);
    return {};
  }
  const journal = readJournal(folder);
  const run: VerifierRun = {
    root: context.root,
    place: { ...context.place, cwd: projectRoot(context) },
    rules: rulesFor(context.root, context.policy.gates),
    entries: journal.entries,
    calls: ownCalls(event, context, journal, settledAt),
  };
  const parsed = await parse(answer, context);
  const changed = event.agent === 'cursor' ? [] : await filesChangedBy(run);
  const defects = changed.length > 0 ? [wroteDefect(changed)] : answerDefects(parsed, run);
  const canRetry = defects.some(({ code }) => code !== 'verifier-wrote' && code !== 'not-checked');
  if (canRetry && retries < MOST_RETRIES) {
    writeJson(file, { retries: retries + 1, settledAt } satisfies Progress);
    const next = parsed.verdict
      ? 'Correct that, and give the whole verdict again.'
      : `Answer again, in this shape and nothing else:\n\n${VERDICT_SHAPE}`;
    return {
      sendBack: labelled(
        'verifier',
        `This is not a valid verdict (retry ${retries + 1} of ${MOST_RETRIES}):\n${listed(defects)}\n${next}`,
      ),
    };
  }
  writeJson(file, { settledAt: Date.now(), handedBack: isHandback } satisfies Progress);
  if (defects.length === 0) return {};
  const told = labelled(
    'verifier',
    'There is no valid verdict. Whatever the verifier answered, the work is not verified, and you must tell the user so.',
  );
  if (event.name !== 'stop') appendFile(untoldFile(context), `${told}\n${listed(defects)}\n`);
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
    ...(gates?.['verifier-commands'] ?? []).flatMap(programsOf),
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
  const { agent, name, reply, transcriptPath } = event;
  if (reply !== undefined || agent !== 'copilot' || name !== 'stop' || !transcriptPath)
    return judge(reply ?? '', event, context);
  for (const deadline = Date.now() + TRANSCRIPT_WAIT_MS; Date.now() < deadline;) {
    const written = copilotLastReply(quietly(() => readText(transcriptPath)) ?? '');
    if (written !== undefined) return judge(written, event, context);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  // An answer that was not seen is not sent back. `valox verify` judges the last one itself.
  return {};
}

export const verifierHandler: HookHandler = (event, context) => {
  const { name } = event;
  if (isVerifier(event, context.machine)) {
    if (name === 'pre-tool') return beforeTool(event, context);
    return name === 'stop' || name === 'subagent-stop' ? atStop(event, context) : {};
  }
  if (event.subagent?.id || !['post-tool', 'prompt', 'stop'].includes(name)) return {};
  const untold = take(untoldFile(context))?.trimEnd();
  return name === 'stop' ? { sendBack: untold } : { context: untold };
};
