// The doctor at session start, and the check at Stop that the agent passed its report on.
import { join } from 'node:path';
import { driftLine, error, type Finding } from '../../core/findings.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { printable } from '../../core/text.ts';
import { exists, readText, writeFile } from '../../host/files.ts';
import { nodeCommand } from '../../host/self.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { cachedDiagnosis } from '../state/cached-diagnosis.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { awaitReply } from '../call/last-reply.ts';
import { describeCause } from '../call/not-run.ts';
import { quietly } from '../../core/quietly.ts';
import { isVerifier } from '../../evidence/verifier/identity.ts';

const MOST_LINES = 8;
const HEADING = `${INJECTED_PREFIX} this repo has drifted from its pinned rules or wiring.`;
const USUAL_SPEECH_MARK = /"(assistant(\.message)?|agent_message_chunk|AgentMessage)"/;
const MENTION = /drift|valox/i;

const reportFile = ({ stateFolder }: HookContext): string => join(stateFolder, 'drift');

async function findDrift({ agent, cwd }: HookEvent, context: HookContext): Promise<Finding[]> {
  const { root, computer, via } = context;
  try {
    return await cachedDiagnosis({ root, computer, session: { agent, cwd, via } }, context.diagnose);
  } catch (thrown) {
    return [error('not-run', `The doctor could not run: ${describeCause(thrown, context)}`)];
  }
}

/** What a fresh clone or a bare container lacks, and a draft that the person is trying. None of it is drift, or worth a turn of the agent's. */
const SET_UP_CODES = ['git-hooks', 'machine-files-stale', 'no-state-folder', 'draft'];

/** `drift` is empty when there is none. `setUp` is one line, for the person alone. */
async function describeDrift(event: HookEvent, context: HookContext): Promise<{ drift: string; setUp?: string }> {
  const findings = await findDrift(event, context);
  // The repo's own copy, even from the plugin: another build would render other bytes.
  const valox = nodeCommand(join(context.root, WIRED.cli), event.cwd);
  const describe = (finding: Finding): string => printable(driftLine(finding, valox).slice(0, 600));
  if (findings.every(({ code }) => SET_UP_CODES.includes(code)))
    return { drift: '', setUp: findings[0] && describe(findings[0]) };
  const lines = findings.slice(0, MOST_LINES).map((finding) => `- ${describe(finding)}`);
  if (findings.length > MOST_LINES) lines.push(`- ${findings.length - MOST_LINES} more: run \`${valox} doctor\`.`);
  return { drift: [HEADING, ...lines].join('\n') };
}

async function atStart(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const { drift, setUp } = await describeDrift(event, context);
  quietly(() => writeFile(reportFile(context), drift));
  if (drift === '') return { notice: setUp };
  const request =
    'In your first reply, tell the user that Valox found drift, and give the fix. Then go on with their request.';
  return { notice: drift, context: `${drift}\n${request}` };
}

/** The last message may not be the one that told the user, so the transcript gets a look too. */
async function hasMentioned(event: HookEvent): Promise<boolean> {
  if (MENTION.test((await awaitReply(event)) ?? '')) return true;
  const { transcriptPath } = event;
  const records = (transcriptPath && quietly(() => readText(transcriptPath))?.split('\n')) || [];
  const { speechMark } = DIALECTS[event.agent];
  const isAgentSpeech = (record: string): boolean =>
    (speechMark ? record.includes(speechMark) : USUAL_SPEECH_MARK.test(record)) && !record.includes(INJECTED_PREFIX);
  return records.some((record) => /valox found drift/i.test(record) && isAgentSpeech(record));
}

async function atStop(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const settled = join(context.stateFolder, 'drift-settled');
  if (exists(settled)) return {};
  quietly(() => writeFile(settled, ''));
  if (event.sentBack && !exists(settled)) return {};
  const drift =
    readText(reportFile(context)) ??
    (DIALECTS[event.agent].startNotAwaited ? (await describeDrift(event, context)).drift : '');
  if (drift === '' || (await hasMentioned(event))) return {};
  return { sendBack: `${drift}\nYou have not told the user. Say now that Valox found drift, and give the fix.` };
}

export const driftHandler: HookHandler = (event, context) => {
  if (event.name !== 'stop' && (event.name !== 'session-start' || event.source === 'compact')) return {};
  // A verifier must answer with a verdict and nothing else.
  if (!context.wired || event.subagent || isVerifier(event, context.computer)) return {};
  return event.name === 'stop' ? atStop(event, context) : atStart(event, context);
};
