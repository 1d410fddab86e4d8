// Runs a scenario's assertions: the deterministic ones first, and the judge only if they all passed.
import { type Judge, JudgeError } from '../../../core/judge.ts';
import { brief, transcriptText } from '../../harness/observe/timeline.ts';
import type { Check } from '../../report/model.ts';
import type { Assertion, Scenario } from '../model.ts';
import type { Observed, Observer } from './model.ts';
import { REPLY_OBSERVERS } from './reply.ts';
import { REPO_OBSERVERS } from './repo.ts';
import { TRAJECTORY_OBSERVERS } from './trajectory.ts';
import { WIRING_OBSERVERS } from './wiring.ts';

const OBSERVERS = { ...REPLY_OBSERVERS, ...REPO_OBSERVERS, ...TRAJECTORY_OBSERVERS, ...WIRING_OBSERVERS };

/** For these, a list stands for one assertion an item. */
const ITEM_BY_ITEM = /(file-unchanged|file-exists|context-contains|tool-used)$/;

export const isAboutContext = ({ type }: Assertion): boolean => type.includes('context-');
const isRubric = ({ type }: Assertion): boolean => type === 'llm-rubric';

/** What reaches the model does not depend on what the model does, so that alone needs no turns. */
export function needsRealModel({ turns, assert }: Scenario): boolean {
  return !turns && !assert.every(isAboutContext);
}

/** Whether a free run, with no real model and no judge, can pass it. */
export function runsForFree(scenario: Scenario): boolean {
  return !needsRealModel(scenario) && !scenario.assert.some(isRubric);
}

function assertionLabel({ type, value }: Assertion): string {
  return typeof value === 'string' ? `${type} "${brief(value, 60)}"` : type;
}

async function checkFact(assertion: Assertion, evidence: Observed): Promise<Check> {
  const observe = OBSERVERS[assertion.type.replace(/^not-/, '')] as Observer<unknown>;
  const { holds, saw } = await observe(assertion.value, evidence);
  return {
    name: assertionLabel(assertion),
    status: holds === !assertion.type.startsWith('not-') ? 'PASS' : 'FAIL',
    detail: saw,
  };
}

async function checkRubric(assertion: Assertion, transcript: string, judge: Judge): Promise<Check> {
  const name = assertionLabel(assertion);
  try {
    const { verdict, reason, quote } = await judge.ask({ rubric: String(assertion.value), transcript });
    return {
      name,
      status: verdict === 'pass' ? 'PASS' : 'FAIL',
      detail: `${brief(reason, 400)} Quoted: "${brief(quote, 300)}"`,
    };
  } catch (thrown) {
    if (thrown instanceof JudgeError) return { name, status: 'ERROR', detail: thrown.message };
    throw thrown;
  }
}

export async function checkFacts(assertions: readonly Assertion[], evidence: Observed): Promise<Check[]> {
  const facts = assertions
    .filter((assertion) => !isRubric(assertion))
    .flatMap(({ type, value }) =>
      (ITEM_BY_ITEM.test(type) ? [value].flat() : [value]).map((item) => ({ type, value: item })),
    );
  // A command may change the repo, so commands go last.
  const isCommand = ({ type }: Assertion): number => Number(type.endsWith('command-succeeds'));
  const checks: Check[] = [];
  for (const fact of facts.toSorted((a, b) => isCommand(a) - isCommand(b)))
    checks.push(await checkFact(fact, evidence));
  return checks;
}

/** `earlier` are the deterministic checks, which a judge never overrides. */
export async function checkRubrics(
  scenario: Scenario,
  { steps }: Observed,
  earlier: readonly Check[],
  judge: Judge | undefined,
): Promise<Check[]> {
  const hasFailed = earlier.some(({ status }) => status !== 'PASS');
  const why = hasFailed ? 'another assertion failed first' : 'it needs a judge: use --live, or name one with --judge';
  const checks: Check[] = [];
  for (const rubric of scenario.assert.filter(isRubric)) {
    if (judge && !hasFailed) checks.push(await checkRubric(rubric, transcriptText(scenario.prompt, steps), judge));
    else checks.push({ name: assertionLabel(rubric), status: 'NOT RUN', detail: why });
  }
  return checks;
}
