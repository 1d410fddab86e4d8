import { dirname } from 'node:path';
import { AGENT_IDS, type AgentId } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import type { Outcome } from '../../core/hooks/events.ts';
import type { Computer } from '../../core/computer.ts';
import { caseCall, caseSituation } from '../../guards/cases/case.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { runProcess } from '../../host/process/run.ts';
import { asFields } from '../../protocols/fields.ts';
import { buildPayload, readAnswer } from '../../protocols/payloads.ts';
import type { Rehearsal, Rehearsed } from '../../session/call/rehearsal.ts';
import type { WrittenCase } from './case-file.ts';

export interface Judged extends WrittenCase {
  /** What the agents were told; where they differ, the answer that is not the expected one. */
  got: Outcome;
  guards: string[];
  /** Only the agents that have a tool for the case. */
  agents: Partial<Record<AgentId, Outcome>>;
}

export const isWrong = ({ expect, got }: Judged): boolean => expect !== undefined && got !== expect;

function callsFor(row: WrittenCase): (Rehearsal['calls'][0] & { agent: AgentId })[] {
  const { place } = caseSituation(row);
  const cwd = place.os === 'windows' ? place.cwd.replaceAll('/', '\\') : place.cwd;
  return AGENT_IDS.flatMap((agent) => {
    const payload = buildPayload(agent, { name: 'pre-tool', cwd, call: caseCall(row) });
    return payload ? [{ agent, args: [agent, 'pre-tool'], payload: JSON.stringify(payload), row }] : [];
  });
}

/** Sends every row to the hook at `hookFile` as each agent would, and reads each answer as that agent would. */
export async function judgeRows(
  rows: readonly WrittenCase[],
  policy: Policy,
  hookFile: string,
  computer: Computer,
): Promise<Judged[]> {
  if (rows.length === 0) return [];
  const calls = rows.map(callsFor);
  const rehearsal: Rehearsal = { policy, calls: calls.flat() };
  const { stdout, stderr } = await runProcess(process.execPath, [hookFile, 'rehearse'], {
    cwd: dirname(hookFile),
    env: computer.env,
    input: JSON.stringify(rehearsal),
    timeoutMs: 600_000,
  });
  const answers = asFields(stdout).answers as Rehearsed[] | undefined;
  if (answers?.length !== rehearsal.calls.length) {
    const said = /^.*(?:Error|failed).*$/m.exec(stderr)?.[0].slice(0, 200);
    throw new ValoxError(
      `${hookFile} did not answer the cases${said ? ` (${said})` : ''}.`,
      'Run `valox sync --force`.',
    );
  }
  let next = 0;
  return rows.map((row, index) => {
    const heard = (calls[index] ?? []).map(({ agent }) => {
      const { output, guards } = answers[next++]!;
      return { agent, guards, outcome: readAnswer(agent, 'pre-tool', output).outcome };
    });
    const { outcome, guards } = heard.find((each) => each.outcome !== row.expect) ?? heard[0]!;
    return {
      ...row,
      got: outcome,
      guards,
      agents: Object.fromEntries(heard.map((each) => [each.agent, each.outcome])),
    };
  });
}
