// Runs the verifier as a headless agent in the repo itself. The repo's hooks keep it read-only and write its journal.
import { randomUUID } from 'node:crypto';
import { AGENT_NAMES, VERIFIER } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { resolvePath } from '../../guards/effects/paths.ts';
import { journalCalls } from '../../evidence/journal/entries.ts';
import type { Defect, Verdict } from '../../evidence/verdict/model.ts';
import { parseVerdict } from '../../evidence/verdict/parse.ts';
import { VERDICT_SHAPE } from '../../evidence/verifier/shape.ts';
import { isFolder } from '../../host/files.ts';
import { readJournal, rulesFor, VERIFY_RUN, verifyRunFolder } from '../../session/state/journal.ts';
import { answerDefects, type VerifierRun } from '../../session/verifier/run.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';
import type { InstalledAgent } from '../harness/agents/find.ts';
import { runAgent } from '../harness/agents/launch.ts';
import type { Subject } from './subject.ts';

/** For a platform that has no verifier of its own. */
const PLAIN_INSTRUCTIONS = `You are the verifier. Find out whether the work below is done, by reading it and running the project's checks.
Change nothing. Run each check as its own command, with no pipe after it. Answer in this shape and no other:

${VERDICT_SHAPE}`;

export interface VerifyRequest {
  repo: WiredRepo;
  agent: InstalledAgent;
  subject: Subject;
  computer: Computer;
  model?: string;
  timeoutMs: number;
  /** Trust the repo's hooks for this one run. */
  trust: boolean;
}

/** `verdict` is present exactly when there are no defects. */
export interface VerifyResult {
  verdict?: Verdict;
  defects: Defect[];
  answer: string;
}

export async function runVerifier({
  repo,
  agent,
  subject,
  computer,
  model,
  timeoutMs,
  trust,
}: VerifyRequest): Promise<VerifyResult> {
  const { root } = repo;
  const id = randomUUID();
  const rules = rulesFor(root, repo.policy.gates);
  const instructions = repo.sources.subagents.find(({ name }) => name === VERIFIER)?.body ?? PLAIN_INSTRUCTIONS;
  const tests = rules.suggestion && `\n\nThe project's tests run with \`${rules.suggestion}\`.`;
  const { reply: answer, failure } = await runAgent(agent, {
    prompt: `${instructions}\n\n## The work\n\n${subject.brief}${tests}`,
    cwd: root,
    env: { ...computer.env, [VERIFY_RUN]: id },
    // Codex's read-only sandbox also stops the temporary files that tests write, so with hooks the guard does that job.
    access: agent.id === 'codex' && trust ? 'write' : 'read',
    model,
    timeoutMs,
    trust,
  });
  const name = AGENT_NAMES[agent.id];
  if (failure) return { answer, defects: [{ code: 'agent-failed', message: `${name} did not finish: ${failure}.` }] };
  const folder = verifyRunFolder(computer, id);
  if (!isFolder(folder))
    return {
      answer,
      defects: [
        {
          code: 'hooks-silent',
          message: `${name} did not run this repo's hooks, so nothing shows what the verifier did.`,
        },
      ],
    };

  const { entries } = readJournal(folder, agent.id);
  const place = { os: computer.os, cwd: root, home: computer.home };
  const run: VerifierRun = {
    root,
    place: { ...place, cwd: resolvePath(root, place) },
    rules,
    entries,
    calls: journalCalls(entries),
  };
  const parsed = parseVerdict(answer);
  const defects = await answerDefects(parsed, run);
  return { answer, defects, verdict: defects.length === 0 ? parsed.verdict : undefined };
}
