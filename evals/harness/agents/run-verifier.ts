// Runs the verifier as a headless agent in the repo itself. The repo's hooks keep it read-only and write its journal.
import { randomUUID } from 'node:crypto';
import { AGENT_NAMES, VERIFIER } from '../../../core/agents.ts';
import type { Computer } from '../../../core/computer.ts';
import { VERIFY_RUN } from '../../../evidence/context.ts';
import { rulesFor } from '../../../evidence/gates/project-rules.ts';
import { judgeHeadlessRun, verifierPrompt, type VerifyResult } from '../../../evidence/verifier/headless.ts';
import { LAUNCHERS } from '../../../protocols/all.ts';
import type { WiredRepo } from '../../../wiring/repo/state.ts';
import type { InstalledAgent } from './find.ts';
import { runAgent } from './launch.ts';
import type { Subject } from '../../../evidence/verifier/subject.ts';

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
  const instructions = repo.sources.subagents.find(({ name }) => name === VERIFIER)?.body;
  const { reply: answer, failure } = await runAgent(agent, {
    prompt: verifierPrompt(subject, rules, instructions),
    cwd: root,
    env: { ...computer.env, [VERIFY_RUN]: id },
    // Where the agent's own sandbox would stop the tests, the guard keeps the verifier from writing.
    access: LAUNCHERS[agent.id].readAccessStopsTests && trust ? 'write' : 'read',
    model,
    timeoutMs,
    trust,
  });
  const name = AGENT_NAMES[agent.id];
  if (failure) return { answer, defects: [{ code: 'agent-failed', message: `${name} did not finish: ${failure}.` }] };
  return judgeHeadlessRun(answer, { id, agent: agent.id, root, settings: repo.policy.gates, computer });
}
