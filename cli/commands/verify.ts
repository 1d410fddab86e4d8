import { AGENT_NAMES, HEADLESS_AGENTS, isHeadlessAgent, type AgentId } from '../../core/agents.ts';
import { error, ValoxError, warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { chooseAgents } from '../../evals/harness/agents/choose.ts';
import { type InstalledAgent } from '../../evals/harness/agents/find.ts';
import { shortState } from '../../evidence/verifier/messages.ts';
import { verificationSubject } from '../../evidence/verifier/subject.ts';
import { runVerifier } from '../../evals/harness/agents/run-verifier.ts';
import { allows } from '../../guards/capabilities/profile.ts';
import { blueprintApproval, readBlueprint } from '../../session/state/blueprints.ts';
import { VERIFY_RUN } from '../../evidence/context.ts';
import { allowCommand, readProfile } from '../../session/state/profile.ts';
import { requireWiredRoot } from '../../wiring/repo/config.ts';
import { readWiredRepo } from '../../wiring/repo/state.ts';
import { defineCommand } from '../command.ts';
import { parseAgents, parseCount } from '../options/values.ts';

const DEFAULT_SECONDS = 600;

const FIXES: Record<string, string> = {
  'hooks-silent': 'Run `valox doctor`, and trust this folder and its hooks in the agent.',
  'agent-failed': 'Check that the agent starts and is logged in, or allow it longer with --timeout.',
  'verifier-wrote': 'See what changed with `git status`.',
};

/** Only an agent that the repo is wired for runs the hooks that hold the verifier to its evidence. */
function chooseAgent(typed: string | undefined, wired: readonly AgentId[], computer: Computer): InstalledAgent {
  const named = typed === undefined ? undefined : parseAgents(typed);
  if (named && named.length > 1) throw new ValoxError('--agent takes one agent.');
  const headless = (named ?? wired).filter(isHeadlessAgent);
  if (headless.length === 0) {
    const names = (named ?? wired).map((id) => AGENT_NAMES[id]).join(' or ');
    throw new ValoxError(`Valox cannot run ${names} headless.`, `Use one of: ${HEADLESS_AGENTS.join(', ')}.`);
  }
  const unwired = headless.find((id) => !wired.includes(id));
  if (unwired)
    throw new ValoxError(
      `This repo is not wired for ${AGENT_NAMES[unwired]}.`,
      `Add it with \`valox install --agents ${[...wired, unwired].join(',')}\`.`,
    );
  return chooseAgents(undefined, headless, computer)[0]!;
}

export default defineCommand({
  summary: 'Run the verifier in a headless agent, on a diff, a branch or a blueprint',
  details:
    "Exits 0 on PASS, 1 on REVISE or BLOCK, and 2 with no valid verdict. It uses your own agent and login, and runs this repo's checks and hooks.",
  options: {
    agent: { value: 'NAME', help: `${HEADLESS_AGENTS.join(', ')}; by default the first that is wired and installed` },
    diff: { help: 'verify the uncommitted changes (the default)' },
    branch: { value: 'NAME', help: 'verify this branch, which must be checked out, since it left the base' },
    base: {
      value: 'REF',
      help: 'verify all that changed since REF; for a branch or blueprint, the default branch if absent',
    },
    blueprint: { value: 'FILE', help: 'verify that the work carries out this blueprint' },
    claim: { value: 'TEXT', help: 'what was asked for, or is said to be done' },
    model: { value: 'NAME', help: "the model; by default the agent's own" },
    timeout: { value: 'SECONDS', help: `how long the agent may take (default ${DEFAULT_SECONDS})` },
    'no-trust': { help: "do not trust the repo's hooks for this run; the agent must trust them already" },
  },
  agentsMayRun: true,
  examples: [
    'valox verify',
    'valox verify --agent codex --branch HEAD --base main --json',
    'valox verify --blueprint docs/blueprints/discount-codes.md',
  ],
  async run({ options, cwd, computer, interactive }) {
    if (computer.env[VERIFY_RUN]) throw new ValoxError('A verifier cannot start another verifier.');
    const { branch, base, claim, model } = options;
    if (options.diff && branch !== undefined)
      throw new ValoxError('--diff and --branch name different work.', 'Give one of them.');
    const timeoutMs = 1000 * parseCount('timeout', options.timeout, DEFAULT_SECONDS);
    const repo = readWiredRepo(requireWiredRoot(cwd));
    const { root, config, policy } = repo;
    if (!allows(readProfile(computer), config.project))
      throw new ValoxError(
        `Your profile does not list the project "${config.project}".`,
        `List it with \`${allowCommand('valox', config.project)}\`.`,
      );

    const blueprint = options.blueprint === undefined ? undefined : readBlueprint(options.blueprint, cwd);
    const subject = verificationSubject({ root, branch, base, blueprint, claim, defaultBranch: policy.defaultBranch });
    const agent = chooseAgent(options.agent, config.agents, computer);
    if (interactive) process.stderr.write(`Verifying with ${AGENT_NAMES[agent.id]}...\n`);
    const request = { repo, agent, subject, computer, model, timeoutMs, trust: !options['no-trust'] };
    const { verdict, defects, answer, state } = await runVerifier(request);

    const findings: Finding[] = defects.map(({ code, message }) => error(code, message, { fix: FIXES[code] }));
    if (blueprint && blueprintApproval(computer, blueprint).state !== 'approved')
      findings.push(
        warning('blueprint-unapproved', 'No approval of this exact blueprint is recorded on this machine.', {
          path: blueprint.path,
        }),
      );
    const quoted = answer.trim()
      ? [
          'The last answer was:',
          ...answer
            .trim()
            .split('\n')
            .map((line) => `  | ${line}`),
          '',
        ]
      : [];
    return {
      lines: verdict
        ? [...answer.trim().split('\n'), '', `This verdict is about state ${shortState(state ?? '')} of the code.`]
        : [...quoted, `No valid verdict on ${subject.label}: the work is not verified.`],
      findings,
      data: {
        verdict: verdict?.verdict ?? null,
        report: verdict ?? null,
        state: state ?? null,
        agent: agent.id,
        subject: subject.label,
        files: subject.files,
        answer,
      },
      exitCode: !verdict ? 2 : verdict.verdict === 'PASS' ? 0 : 1,
    };
  },
});
