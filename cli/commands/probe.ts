import { AGENT_IDS, AGENT_NAMES, HEADLESS_AGENTS, isHeadlessAgent, type AgentId } from '../../core/agents.ts';
import { chooseAgents } from '../../evals/harness/agents/choose.ts';
import { CLAIMS } from '../../evals/probe/claims.ts';
import { ASSUMPTIONS, everyClaim, probeAgent, whyNotProbed } from '../../evals/probe/run.ts';
import type { Attachments, Report } from '../../evals/report/model.ts';
import { redacted } from '../../evals/report/save.ts';
import { requireWiredRoot } from '../../wiring/repo/config.ts';
import { readWiredRepo } from '../../wiring/repo/state.ts';
import { defineCommand } from '../command.ts';
import { parseAgents } from '../options/values.ts';
import { table } from '../reports/table.ts';
import { alertingOnError, conclude, REPORT_OPTIONS, timeoutMs, watching } from '../reports/agent-runs.ts';

/** An agent that is not wired or cannot be probed gets a line below instead of a column, to fit 80 characters. */
function matrix({ agents: all, results }: Report, wired: readonly AgentId[]): string[] {
  const agents = all.filter(({ id }) => isHeadlessAgent(id) && wired.includes(id));
  const statuses = (claim: string): string[] =>
    agents.map(({ id }) => results.find(({ name, agent }) => name === claim && agent === id)?.status ?? '');
  return table([
    ['', ...agents.map(({ id }) => AGENT_NAMES[id])],
    ['', ...agents.map(({ version }) => version ?? '')],
    ...CLAIMS.map(({ name, label }) => [label, ...statuses(name)]),
  ]);
}

/** One line for each reason, however many cells of the matrix it accounts for. */
function reasons({ results }: Report): string[] {
  const unproved = redacted(results).filter(({ status }) => status !== 'PASS');
  const lines = unproved.map(({ name, status, detail }) => {
    const alike = unproved.filter((other) => other.status === status && other.detail === detail);
    const agents = [...new Set(alike.map(({ agent }) => AGENT_NAMES[agent]))].join(', ');
    return `${status.padEnd(8)}${agents}${alike.every((other) => other.name === name) ? ` (${name})` : ''}: ${detail}`;
  });
  return [...new Set(lines)];
}

function advice({ agents, results }: Report, wiredFor: readonly AgentId[], valox: string): string[] {
  const hasDecayed = results.some(({ agent, status }) => status === 'FAIL' && wiredFor.includes(agent));
  const unwired = agents.filter(({ id, path }) => path && !wiredFor.includes(id));
  return [
    ...(hasDecayed
      ? [`  fix: Run \`${valox} doctor\`. If it is clean, the agent has changed: see the report's transcripts.`]
      : []),
    ...unwired.flatMap(({ id }) => [
      `This repo is not wired for ${AGENT_NAMES[id]}: it got only what it reads from other agents' files.`,
      `  fix: Run \`${valox} install --agents ${[...wiredFor, id].join(',')}\`.`,
    ]),
  ];
}

export default defineCommand({
  summary: "Prove this repo's wiring in each installed agent, with no model or login",
  details: 'Each agent runs against a scripted model, in a scratch copy of the wiring as it is on disk.',
  options: {
    agents: { value: 'LIST', help: `probe only these, and fail if one is absent (${HEADLESS_AGENTS.join(', ')})` },
    ...REPORT_OPTIONS,
    timeout: { value: 'SECONDS', help: 'stop an agent after this long (default: 120)' },
  },
  agentsMayRun: true,
  examples: ['valox probe', 'valox probe --agents claude,codex --junit probe.xml'],
  run: (invocation) =>
    alertingOnError('probe', invocation, async () => {
      const { options, cwd, computer, valox } = invocation;
      const startedAt = new Date().toISOString();
      const named = options.agents === undefined ? undefined : parseAgents(options.agents);
      const wired = readWiredRepo(requireWiredRoot(cwd));
      const installed = chooseAgents(named, wired.config.agents, computer);
      const attachments: Attachments = new Map();
      const settings = { wired, computer, attachments, timeoutMs: timeoutMs(invocation, false) };

      const probed = await watching(invocation, { title: 'Probing', total: installed.length }, (watcher) =>
        Promise.all(
          installed.map((agent) => {
            const finish = watcher.start(AGENT_NAMES[agent.id]);
            return probeAgent(agent, settings).finally(() => finish());
          }),
        ),
      );
      const columns = (named ?? AGENT_IDS.filter((id) => isHeadlessAgent(id) || wired.config.agents.includes(id))).map(
        (id) =>
          probed.find(({ info }) => info.id === id) ?? {
            info: { id },
            results: everyClaim(id, 'NOT RUN', whyNotProbed(id, wired)),
          },
      );
      const [agents, results] = [columns.map(({ info }) => info), columns.flatMap((column) => column.results)];
      const report: Report = {
        version: 1,
        command: 'probe',
        mode: 'scripted',
        subject: wired.root,
        startedAt,
        agents,
        results,
      };
      const outcome = await conclude(report, attachments, invocation);

      const lines = [
        ...matrix(report, wired.config.agents),
        '',
        ...reasons(report),
        ...advice(report, wired.config.agents, valox),
        '',
        'Assumed:',
        ...ASSUMPTIONS.map((assumption) => `- ${assumption}`),
        '',
        ...outcome.lines,
      ];
      return { ...outcome, lines, data: { ...outcome.data, assumptions: ASSUMPTIONS } };
    }),
});
