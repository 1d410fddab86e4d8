// A verifier that is a whole session of its own: what it is asked, and what its answer comes to.
import { AGENT_NAMES, type AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { resolvePath } from '../../guards/effects/paths.ts';
import { isFolder } from '../../host/files.ts';
import type { GateRules } from '../gates/rules.ts';
import { journalCalls } from '../journal/entries.ts';
import { readJournal, verifyRunFolder } from '../journal/store.ts';
import type { Defect, Verdict } from '../verdict/model.ts';
import { parseVerdict } from '../verdict/parse.ts';
import { answerDefects } from './answer.ts';
import { VERDICT_SHAPE } from './shape.ts';
import type { Subject } from './subject.ts';

/** For a platform that has no verifier of its own. */
const PLAIN_INSTRUCTIONS = `You are the verifier. Find out whether the work below is done, by reading it and running the project's checks.
Change nothing. Run each check as its own command, with no pipe after it. Answer in this shape and no other:

${VERDICT_SHAPE}`;

/** `verdict` is present exactly when there are no defects. */
export interface VerifyResult {
  verdict?: Verdict;
  defects: Defect[];
  answer: string;
}

export interface HeadlessRun {
  id: string;
  agent: AgentId;
  root: string;
  rules: GateRules;
  computer: Computer;
}

export function verifierPrompt(subject: Subject, rules: GateRules, instructions: string = PLAIN_INSTRUCTIONS): string {
  const tests = rules.suggestion && `\n\nThe project's tests run with \`${rules.suggestion}\`.`;
  return `${instructions}\n\n## The work\n\n${subject.brief}${tests}`;
}

export async function judgeHeadlessRun(
  answer: string,
  { id, agent, root, rules, computer }: HeadlessRun,
): Promise<VerifyResult> {
  const folder = verifyRunFolder(computer, id);
  if (!isFolder(folder)) {
    const message = `${AGENT_NAMES[agent]} did not run this repo's hooks, so nothing shows what the verifier did.`;
    return { answer, defects: [{ code: 'hooks-silent', message }] };
  }
  const { entries } = readJournal(folder, agent);
  const base = { os: computer.os, cwd: root, home: computer.home };
  const place = { ...base, cwd: resolvePath(root, base) };
  const parsed = parseVerdict(answer);
  const defects = await answerDefects(parsed, { root, place, rules, entries, calls: journalCalls(entries) });
  return { answer, defects, verdict: defects.length === 0 ? parsed.verdict : undefined };
}
