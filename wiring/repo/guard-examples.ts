import { finishesWithin } from '../../core/deadline.ts';
import { error, type Finding } from '../../core/findings.ts';
import { exampleFindings } from '../../guards/policy/examples.ts';
import type { Policy } from '../../guards/policy/model.ts';

const MOST_SECONDS = 10;

/** Runs the examples of a platform's own guards. Each regular expression has a time limit, but thousands would add up. */
export function checkExamples(policy: Policy): Finding[] {
  const [first] = policy.declared ?? [];
  let findings: Finding[] = [];
  if (!first || finishesWithin(MOST_SECONDS * 1000, () => (findings = exampleFindings(policy)))) return findings;
  const details = { path: first.source, fix: 'Simplify their regular expressions.' };
  return [error('guard-example', `The guards' examples could not be run within ${MOST_SECONDS} seconds.`, details)];
}
