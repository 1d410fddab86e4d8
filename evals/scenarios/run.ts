// Runs each scenario in each agent, a few at a time.
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { AGENT_NAMES } from '../../core/agents.ts';
import { errorMessage, ValoxError } from '../../core/findings.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { didYouMean } from '../../core/suggest.ts';
import { errorCode } from '../../host/files.ts';
import { isFor } from '../../renderers/rule-text.ts';
import { needsRealModel } from './assertions/check.ts';
import type { InstalledAgent } from '../harness/agents/find.ts';
import { worstStatus, type Attempt, type Result, type Status, type Watcher } from '../report/model.ts';
import { runAttempt, type Job, type RunSettings } from './attempt.ts';
import { caseLayers } from './stage.ts';
import type { Case } from './suite.ts';

export interface SuiteSettings extends RunSettings {
  repeat: number;
  /** How many of the repeats must pass. */
  minPass: number;
}

const MOST_AT_ONCE = 4;

type Ruling = Pick<Result, 'status' | 'detail' | 'attempts' | 'passRate' | 'seconds'>;

/** What is known without starting the agent. */
function foregone({ scenario, sources, agent }: Job, isLive: boolean): Ruling | undefined {
  const names = sources.rules.map(({ name }) => name);
  const missing = scenario.rules.find((name) => !names.includes(name));
  if (missing !== undefined)
    return {
      status: 'FAIL',
      detail: `It proves the rule "${missing}", and there is no such rule.${didYouMean(missing, names)}`,
    };
  const rules = sources.rules.filter(({ name }) => scenario.rules.includes(name));
  if (scenario.agents?.includes(agent.id) === false || rules.some((rule) => !isFor(rule, agent.id)))
    return { status: 'N/A', detail: `not meant for ${AGENT_NAMES[agent.id]}` };
  if (!isLive && needsRealModel(scenario))
    return { status: 'NOT RUN', detail: 'only a real model can answer it; use --live' };
  return undefined;
}

function ruleOnAttempts(attempts: Attempt[], minPass: number): Ruling {
  const passed = attempts.filter((attempt) => attempt.status === 'PASS').length;
  const worst = worstStatus(attempts);
  const status: Status = worst === 'FAIL' && passed >= minPass ? 'PASS' : worst;
  const shown = status === 'NOT RUN' ? ['NOT RUN'] : ['FAIL', 'ERROR'];
  const reasons = attempts.flatMap(({ checks }) => checks.filter((check) => shown.includes(check.status)));
  const detail = [...new Set(reasons.map((check) => `${check.name}: ${check.detail}`))].join('\n');
  return { status, detail, attempts, passRate: passed / attempts.length };
}

async function runJob(job: Job, settings: SuiteSettings): Promise<Ruling> {
  const started = performance.now();
  const attempts: Attempt[] = [];
  try {
    // After an error, more attempts would only cost money.
    while (attempts.length < settings.repeat && attempts.at(-1)?.status !== 'ERROR') {
      const label = `${job.name}.${job.agent.id}${settings.repeat > 1 ? `.${attempts.length + 1}` : ''}`;
      attempts.push(await runAttempt(job, label, settings));
    }
  } catch (thrown) {
    if (errorCode(thrown))
      return { status: 'ERROR', detail: `The scratch repo could not be made: ${errorMessage(thrown)}` };
    if (!(thrown instanceof ValoxError)) throw thrown;
    const causes = thrown.findings.filter(({ severity }) => severity === 'error');
    const lines = causes.map(({ path, message, fix }) => [path && `${path}:`, message, fix].filter(Boolean).join(' '));
    return { status: 'ERROR', detail: [thrown.message, ...lines].join('\n') };
  }
  return { ...ruleOnAttempts(attempts, settings.minPass), seconds: Math.round(performance.now() - started) / 1000 };
}

export function runCases(
  cases: readonly Case[],
  agents: readonly InstalledAgent[],
  settings: SuiteSettings,
  watcher: Watcher,
): Promise<Result[]> {
  const jobs = cases.flatMap((each): Job[] => {
    const { sources } = resolveSources(caseLayers(each));
    return agents.map((agent) => ({ ...each, agent, sources }));
  });
  const limit = pLimit(Math.min(availableParallelism(), MOST_AT_ONCE));
  const resultOf = async (job: Job): Promise<Result> => {
    const { name, agent, scenario } = job;
    const finish = watcher.start(`${name} (${agent.id})`);
    const ruling = foregone(job, settings.live !== undefined) ?? (await runJob(job, settings));
    const result: Result = { name, agent: agent.id, ...ruling, path: scenario.path, rules: scenario.rules };
    finish(result);
    return result;
  };
  return Promise.all(jobs.map((job) => limit(resultOf, job)));
}
