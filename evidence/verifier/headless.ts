// A verifier that is a whole session of its own: what it is asked, and what its answer comes to.
import { AGENT_NAMES, type AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { resolvePath } from '../../guards/effects/paths.ts';
import { isFolder } from '../../host/files.ts';
import type { GateSettings } from '../../guards/policy/gate-settings.ts';
import { verifyRunFolder } from '../context.ts';
import { readSession } from '../gates/present.ts';
import type { GateRules } from '../gates/rules.ts';
import type { Defect, Verdict } from '../verdict/model.ts';
import { parseVerdict } from '../verdict/parse.ts';
import { judgeAnswer } from './answer.ts';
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
  /** The state of the code that the verdict is about. */
  state?: string;
}

export interface HeadlessRun {
  id: string;
  agent: AgentId;
  root: string;
  settings: GateSettings | undefined;
  computer: Computer;
}

export function verifierPrompt(subject: Subject, rules: GateRules, instructions: string = PLAIN_INSTRUCTIONS): string {
  const usual = rules.commandFor(subject.files);
  const tests = usual
    ? `\n\nThe project's tests run with \`${usual.command}\`${usual.folder && ` in ${usual.folder}/`}.`
    : '';
  return `${instructions}\n\n## The work\n\n${subject.brief}${tests}`;
}

export function judgeHeadlessRun(answer: string, { id, agent, root, settings, computer }: HeadlessRun): VerifyResult {
  const folder = verifyRunFolder(computer, id);
  if (!isFolder(folder)) {
    const message = `${AGENT_NAMES[agent]} did not run this repo's hooks, so nothing shows what the verifier did.`;
    return { answer, defects: [{ code: 'hooks-silent', message }] };
  }
  const session = readSession(folder, agent);
  const base = { os: computer.os, cwd: root, home: computer.home };
  const place = { ...base, cwd: resolvePath(root, base) };
  const { verdict, defects, state } = judgeAnswer(parseVerdict(answer), {
    root,
    computer,
    place,
    settings,
    session,
    calls: session.calls,
  });
  return { answer, defects, state, verdict: defects.length === 0 ? verdict : undefined };
}
