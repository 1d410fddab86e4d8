// The doctor at session start, and the check at Stop that the agent passed its report on.
import { join } from 'node:path';
import { driftLine, error, messageOf, type Finding } from '../../core/findings.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hook-events.ts';
import { WIRED } from '../../core/outputs.ts';
import { printable } from '../../core/text.ts';
import { readText, writeFile } from '../../host/files.ts';
import { nodeCommand } from '../../host/self.ts';
import { cachedDiagnosis } from '../cached-diagnosis.ts';
import type { HookContext, HookHandler } from '../context.ts';
import { quietly, take } from '../state.ts';

const MOST_LINES = 8;
const HEADING = `${INJECTED_PREFIX} this repo has drifted from its pinned rules or wiring.`;
const MENTION = /drift|valox/i;

const untoldFile = ({ stateFolder }: HookContext): string => join(stateFolder, 'untold-drift');

async function findDrift({ agent, cwd }: HookEvent, context: HookContext): Promise<Finding[]> {
  const { root, machine, via } = context;
  try {
    return await cachedDiagnosis({ root, machine, session: { agent, cwd, via } }, () => context.companion());
  } catch (thrown) {
    const message = `The doctor could not run: ${messageOf(thrown).split('\n')[0]}`;
    return [error('not-run', message, { path: WIRED.cli, fix: `Run \`git checkout HEAD -- :/${WIRED.cli}\`.` })];
  }
}

async function report(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const findings = await findDrift(event, context);
  if (findings.length === 0) return {};
  // The repo's own copy, even from the plugin: another build would render other bytes.
  const valox = nodeCommand(join(context.root, WIRED.cli), event.cwd);
  const lines = findings.slice(0, MOST_LINES).map((finding) => `- ${driftLine(finding, valox).slice(0, 600)}`);
  if (findings.length > MOST_LINES) lines.push(`- ${findings.length - MOST_LINES} more: run \`${valox} doctor\`.`);
  const drift = printable([HEADING, ...lines].join('\n'));
  quietly(() => writeFile(untoldFile(context), drift));
  return {
    notice: drift,
    context: `${drift}\nIn your first reply, tell the user that Valox found drift, and give the fix. Then go on with their request.`,
  };
}

/** A stop event carries only the last message, and some carry none, so the transcript gets a look too. */
function hasMentioned({ reply, transcriptPath }: HookEvent): boolean {
  if (MENTION.test(reply ?? '')) return true;
  const records = (transcriptPath && quietly(() => readText(transcriptPath))?.split('\n')) || [];
  const isAgentSpeech = (record: string): boolean =>
    /"(assistant(\.message)?|agent_message_chunk|AgentMessage)"/.test(record) && !record.includes(INJECTED_PREFIX);
  return records.some((record) => /valox found drift/i.test(record) && isAgentSpeech(record));
}

export const driftHandler: HookHandler = (event, context) => {
  if (!context.wired || event.subagent) return {};
  if (event.name === 'session-start' && event.source !== 'compact') return report(event, context);
  const untold = event.name === 'stop' ? take(untoldFile(context)) : undefined;
  if (untold === undefined || hasMentioned(event)) return {};
  return { sendBack: `${untold}\nYou have not told the user. Say now that Valox found drift, and give the fix.` };
};
