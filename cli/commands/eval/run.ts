import { AGENT_IDS, AGENT_NAMES, DEFAULT_AGENTS, HEADLESS_AGENTS, type HeadlessAgent } from '../../../core/agents.ts';
import { ValoxError } from '../../../core/findings.ts';
import { PLATFORM_CONFIG } from '../../../core/sources/platform-config.ts';
import { count } from '../../../core/text.ts';
import { runsForFree } from '../../../evals/scenarios/assertions/check.ts';
import { chooseAgents } from '../../../evals/harness/agents/choose.ts';
import { candidateAgent, describeAgent } from '../../../evals/harness/agents/identify.ts';
import { agentJudge, createJudge, JUDGE_OPTIONS } from '../../../evals/judge/judge.ts';
import type { InstalledAgent } from '../../../evals/harness/agents/find.ts';
import { movePins, plannedMoves, readPins, type PinMove } from '../../../evals/harness/agents/pins.ts';
import type { Report } from '../../../evals/report/model.ts';
import { testedLine } from '../../../evals/report/text.ts';
import { runCases, type SuiteSettings } from '../../../evals/scenarios/run.ts';
import { loadSuite, selectCases, type Case, type Suite } from '../../../evals/scenarios/suite.ts';
import { LAUNCHERS } from '../../../protocols/all.ts';
import { defineCommand, type Invocation, type Outcome } from '../../command.ts';
import { parseAgents, parseCount } from '../../options/values.ts';
import { alertingOnError, conclude, REPORT_OPTIONS, timeoutMs, watching } from '../../reports/agent-runs.ts';
import { table } from '../../reports/table.ts';
import { SUITE_OPTIONS } from './options.ts';

const OPTIONS = {
  agents: {
    value: 'LIST',
    help: 'run in these, and fail if one is absent (default: all found; with --live, the first)',
  },
  ...SUITE_OPTIONS,
  live: { help: 'use a real model, through your own agent, login and configuration' },
  model: { value: 'NAME', help: 'with --live: the model, or "default" for your own (default: a cheap one)' },
  'max-turns': { value: 'N', help: 'with --live: stop a session after this many turns (default: 20)' },
  repeat: { value: 'N', help: 'run each scenario N times, and give its pass rate' },
  'min-pass': { value: 'N', help: 'how many of the repeats must pass (default: all)' },
  ...JUDGE_OPTIONS,
  candidate: { value: 'PATH', help: 'try this binary in place of the installed agent' },
  'move-pin': { help: `after a green run, pin the versions that ran in the platform's ${PLATFORM_CONFIG}` },
  ...REPORT_OPTIONS,
} as const;

type Run = Invocation<typeof OPTIONS>;

const MOST_REPEATS = 1000;

function suiteSettings(invocation: Run): Omit<SuiteSettings, 'wiredFor'> {
  const { options, computer } = invocation;
  const liveOnly = (['model', 'max-turns'] as const).find((name) => options[name] !== undefined && !options.live);
  if (liveOnly) throw new ValoxError(`--${liveOnly} is for a real model.`, 'Add --live, or leave it out.');
  if (options['judge-model'] !== undefined && options.judge === undefined && !options.live)
    throw new ValoxError('--judge-model is for a judge, and this run has none.', 'Add --judge or --live.');
  const repeat = parseCount('repeat', options.repeat, 1);
  const minPass = parseCount('min-pass', options['min-pass'], repeat);
  if (repeat > MOST_REPEATS) throw new ValoxError(`--repeat takes at most ${MOST_REPEATS}.`);
  if (minPass > repeat) throw new ValoxError(`--min-pass ${minPass} is more than --repeat ${repeat}.`);

  const judging = { model: options['judge-model'], timeoutMs: timeoutMs(invocation, options.live) };
  const named = options.judge === undefined ? undefined : createJudge({ via: options.judge, ...judging }, computer);
  const live = { model: options.model, maxTurns: parseCount('max-turns', options['max-turns'], 20) };
  return {
    live: options.live ? live : undefined,
    timeoutMs: judging.timeoutMs,
    // A scripted run spends no money unless a judge is named.
    judge: (agent) =>
      named ??
      (options.live ? agentJudge(agent, { ...judging, model: judging.model ?? options.model }, computer) : undefined),
    repeat,
    minPass,
    computer,
    attachments: new Map(),
  };
}

async function chosenAgents(
  { options, cwd, computer }: Run,
  { wiredFor }: Suite,
): Promise<{ agents: InstalledAgent[]; absent: HeadlessAgent[] }> {
  const named = options.agents === undefined ? undefined : parseAgents(options.agents);
  if (options.candidate !== undefined)
    return { agents: [await candidateAgent(options.candidate, named, cwd, computer)], absent: [] };
  const among = HEADLESS_AGENTS.filter((id) => wiredFor?.includes(id) ?? true);
  const found = chooseAgents(named, among, computer);
  if (named) return { agents: found, absent: [] };
  if (options.live) return { agents: found.slice(0, 1), absent: [] };
  return { agents: found, absent: among.filter((id) => !found.some((agent) => agent.id === id)) };
}

/** A dry run starts no agent, since a live one would spend money. */
function preview(cases: readonly Case[], { subject }: Suite): Outcome {
  const scenarios = cases.map(({ name, scenario }) => ({ name, path: scenario.path, scripted: runsForFree(scenario) }));
  const rows = scenarios.map(({ name, path, scripted }) => [name, scripted ? 'scripted' : 'needs --live', path]);
  return {
    lines: [...table(rows), '', `Would run ${count(cases.length, 'scenario')} of ${subject}.`],
    data: { scenarios },
  };
}

function pinLines(moves: readonly PinMove[], dryRun: boolean): string[] {
  if (moves.length === 0) return ['The pins already cover the versions that ran.'];
  const verb = dryRun ? 'Would move' : 'Moved';
  const lines = moves.map(
    ({ agent, from = 'none', to }) => `${verb} the pin of ${AGENT_NAMES[agent]} from ${from} to ${to}.`,
  );
  return dryRun ? lines : [...lines, `Commit ${PLATFORM_CONFIG} in the platform, then update the wired repos.`];
}

async function evaluate(invocation: Run): Promise<Outcome> {
  const { args, options, cwd, computer, dryRun } = invocation;
  const startedAt = new Date().toISOString();
  const settings = suiteSettings(invocation);
  const suite = loadSuite({ ...options, cwd, computer, workTree: options['move-pin'] });
  const pinning =
    options['move-pin'] && suite.platform ? { platform: suite.platform, pins: readPins(suite.platform) } : undefined;
  const cases = selectCases(suite.cases, args);
  if (dryRun && !pinning && cases.length > 0) return preview(cases, suite);
  const { agents, absent } = await chosenAgents(invocation, suite);
  const infos = await Promise.all(agents.map((agent) => describeAgent(agent, computer)));
  const usual = suite.wiredFor ?? DEFAULT_AGENTS;
  const wiredFor = AGENT_IDS.filter((id) => usual.includes(id) || agents.some((agent) => agent.id === id));

  const results = await watching(invocation, { title: 'Evaluating', total: cases.length * agents.length }, (watcher) =>
    runCases(cases, agents, { ...settings, wiredFor }, watcher),
  );
  const mode = options.live ? 'live' : 'scripted';
  const report: Report = {
    version: 1,
    command: 'eval',
    mode,
    subject: suite.subject,
    startedAt,
    agents: [...infos, ...absent.map((id) => ({ id }))],
    results,
  };
  const outcome = await conclude(report, settings.attachments, invocation);
  const notes = absent.map((id) => `NOT RUN ${AGENT_NAMES[id]}: \`${LAUNCHERS[id].program}\` is not on PATH`);
  const gap = outcome.findings?.length ? [] : [''];
  const lines = [...notes, ...gap, testedLine(report), ...outcome.lines];
  if (!pinning) return { ...outcome, lines };

  const moves = outcome.exitCode === 0 ? plannedMoves(report, pinning.pins) : [];
  if (moves.length > 0 && !dryRun) movePins(pinning.platform, moves);
  const pinned = outcome.exitCode === 0 ? pinLines(moves, dryRun) : ['No pin was moved, since the run was not green.'];
  return { ...outcome, lines: [...lines, ...pinned], data: { ...outcome.data, pins: moves } };
}

export default defineCommand({
  summary: 'Replay scenarios (the default)',
  details:
    'The model is scripted unless --live is given. Exit 1 means that a scenario failed or none ran, and 2 that an agent or a judge could not run.',
  args: { '[scenario...]': 'scenarios, or the rules that they prove (default: all)' },
  options: OPTIONS,
  writes: true,
  agentsMayRun: true,
  examples: [
    'valox eval',
    'valox eval --live --repeat 5 investigation',
    'valox eval --candidate ./claude-next --move-pin',
  ],
  run: (invocation) => alertingOnError('eval', invocation, () => evaluate(invocation)),
});
