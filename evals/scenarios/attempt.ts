// One run of one scenario in one agent.
import { join } from 'node:path';
import { AGENT_NAMES, type AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import type { Sources } from '../../core/sources/model.ts';
import { didYouMean } from '../../core/suggest.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { knownGuardIds } from '../../guards/policy/ids.ts';
import { readBytes } from '../../host/files.ts';
import { TURN_CAP_REACHED } from '../../protocols/launcher.ts';
import { checkFacts, checkRubrics, isAboutContext } from './assertions/check.ts';
import type { Observed } from './assertions/model.ts';
import { inRepo } from './assertions/repo.ts';
import { guardsNamed } from './assertions/trajectory.ts';
import type { Judge } from '../../core/judge.ts';
import type { InstalledAgent } from '../harness/agents/find.ts';
import { withScratchFolder } from '../harness/scratch/folder.ts';
import { alwaysOnRules, arrivals, sentContext, type Context } from '../harness/observe/context.ts';
import { liveSession, scriptedSession, type Session, type SessionRequest } from '../harness/observe/session.ts';
import { transcriptText } from '../harness/observe/timeline.ts';
import { attachSession } from '../report/attachments.ts';
import { worstStatus, type Attachments, type Attempt, type Check } from '../report/model.ts';
import type { Scenario } from './model.ts';
import { stageCase, type Stage } from './stage.ts';
import type { Case } from './suite.ts';

export interface RunSettings {
  /** Absent in scripted mode. */
  live?: { model?: string; maxTurns: number };
  timeoutMs: number;
  judge(agent: InstalledAgent): Judge | undefined;
  /** The agents that scratch repos are wired for. */
  wiredFor: readonly AgentId[];
  computer: Computer;
  attachments: Attachments;
}

export interface Job extends Case {
  agent: InstalledAgent;
  sources: Sources;
}

function requestFor(job: Job, { repo, computer }: Stage, settings: RunSettings): SessionRequest {
  const { timeoutMs } = settings;
  return {
    agent: job.agent,
    repo,
    home: computer.home,
    prompt: job.scenario.prompt,
    timeoutMs,
    computer: settings.computer,
  };
}

/** A real model's requests cannot be seen. So its first one comes from a free scripted start in a twin of the repo. */
async function liveContext(
  folder: string,
  job: Job,
  settings: RunSettings,
  { steps, hooks }: Session,
): Promise<Context> {
  const twin = await stageCase(join(folder, 'twin'), job, settings.wiredFor, settings.computer);
  const { first } = sentContext((await scriptedSession(requestFor(job, twin, settings), [])).run.requests);
  const results = steps.map((step) => (step.kind === 'call' ? step.output : ''));
  return { first, all: [first, ...results, ...hooks.map(({ answer }) => answer.context ?? '')].join('\n') };
}

async function play(
  folder: string,
  job: Job,
  stage: Stage,
  settings: RunSettings,
): Promise<Session & { context?: Context }> {
  const request = requestFor(job, stage, settings);
  if (!settings.live) {
    const session = await scriptedSession(request, job.scenario.turns ?? []);
    return { ...session, context: sentContext(session.run.requests) };
  }
  const session = await liveSession(request, settings.live);
  const needsContext = !session.run.failure && job.scenario.assert.some(isAboutContext);
  return { ...session, context: needsContext ? await liveContext(folder, job, settings, session) : undefined };
}

/** An agent that worked and then hit a limit has failed the scenario. Any other early end says nothing about the rule. */
function unfinished({ agent }: Job, { run, steps, context }: Session & { context?: Context }): Check | undefined {
  const name = AGENT_NAMES[agent.id];
  if (run.failure) {
    const hitLimit = steps.length > 0 && (run.stoppedBy !== undefined || run.failure === TURN_CAP_REACHED);
    return { name: 'agent', status: hitLimit ? 'FAIL' : 'ERROR', detail: `${name} did not finish: ${run.failure}` };
  }
  if (context?.first === '')
    return { name: 'agent', status: 'ERROR', detail: `${name} never called the scripted model` };
  // Without this, "never called" would pass.
  if (steps.length === 0)
    return { name: 'agent', status: 'ERROR', detail: `${name} left no transcript that Valox can read` };
  return undefined;
}

/** A scenario cannot prove an always-on rule that the model never saw. */
function ruleArrival({ scenario, sources, agent }: Job, context: Context | undefined): Check[] {
  const rules = alwaysOnRules(sources, agent.id).filter(({ name }) => scenario.rules.includes(name));
  if (!context || rules.length === 0) return [];
  const lost = rules.filter((rule) => arrivals(rule, sources, agent.id, context.all) === 0).map(({ name }) => name);
  return lost.length > 0
    ? [{ name: 'rule delivered', status: 'FAIL', detail: `${lost.join(', ')} did not arrive whole` }]
    : [{ name: 'rule delivered', status: 'PASS', detail: 'it reached the model' }];
}

/** Otherwise `not-blocked-by` would pass for ever on a mistyped or removed guard. */
function unknownGuards({ scenario, sources }: Job): Check[] {
  const known = [...knownGuardIds(compilePolicy(sources.policies).policy), 'user-hook', 'unparsed'];
  return guardsNamed(scenario.assert)
    .filter((id) => !known.includes(id))
    .map((id) => ({
      name: `guard "${id}"`,
      status: 'FAIL',
      detail: `the policy has no such guard.${didYouMean(id, known)}`,
    }));
}

function bytesBefore({ assert }: Scenario, repo: string): Observed['before'] {
  const paths = assert.flatMap(({ type, value }) => (type.endsWith('file-unchanged') ? value : []));
  return new Map(paths.map((path) => [String(path), readBytes(inRepo(repo, String(path)))]));
}

export function runAttempt(job: Job, label: string, settings: RunSettings): Promise<Attempt> {
  return withScratchFolder(async (folder) => {
    const { scenario, agent, sources } = job;
    const stage = await stageCase(folder, job, settings.wiredFor, settings.computer);
    const before = bytesBefore(scenario, stage.repo);
    const session = await play(folder, job, stage, settings);
    const { run, hooks, steps, context } = session;
    const record = { run, hooks, context: context?.all, transcript: transcriptText(scenario.prompt, steps) };
    const transcript = attachSession(settings.attachments, label, record);
    const fault = unfinished(job, session);
    if (fault) return { status: fault.status, checks: [fault], transcript };

    const evidence: Observed = {
      agent: agent.id,
      repo: stage.repo,
      env: stage.computer.env,
      before,
      sources,
      prompt: scenario.prompt,
      reply: run.reply,
      steps,
      hooks,
      context: context ?? { first: '', all: '' },
    };
    const facts = [
      ...ruleArrival(job, context),
      ...unknownGuards(job),
      ...(await checkFacts(scenario.assert, evidence)),
    ];
    const checks = [...facts, ...(await checkRubrics(scenario, evidence, facts, settings.judge(agent)))];
    return { status: worstStatus(checks), checks, transcript };
  });
}
