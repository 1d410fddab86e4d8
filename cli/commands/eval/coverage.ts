import { error } from '../../../core/findings.ts';
import { count, quoteArgument } from '../../../core/text.ts';
import { ruleCoverage, type RuleCoverage } from '../../../evals/scenarios/coverage.ts';
import { loadSuite } from '../../../evals/scenarios/suite.ts';
import { defineCommand } from '../../command.ts';
import { table } from '../../reports/table.ts';
import { SUITE_OPTIONS } from './options.ts';

const WORDS = { guarded: 'guarded', evaluated: 'evaluated', hope: 'only a hope' };

function coverageLabel({ rule, path }: RuleCoverage): string {
  return (/^(?:groups|consumers)\/([^/]+\/)/.exec(path)?.[1] ?? '') + rule;
}

function row(each: RuleCoverage): string[] {
  const guards = [...each.guards, ...each.idleGuards.map((id) => `${id} (not enforcing)`)];
  const scenarios = each.scenarios.map(({ name, scripted }) => (scripted ? name : `${name} (live)`));
  const by = [
    guards.length > 0 && `guards: ${guards.join(', ')}`,
    scenarios.length > 0 && `evals: ${scenarios.join(', ')}`,
  ];
  return [coverageLabel(each), WORDS[each.status], by.filter(Boolean).join('; ')];
}

export default defineCommand({
  summary: 'List each rule as guarded, evaluated or only a hope',
  options: SUITE_OPTIONS,
  agentsMayRun: true,
  examples: ['valox eval coverage'],
  run({ options, cwd, computer, valox }) {
    const suite = loadSuite({ ...options, cwd, computer });
    const rules = ruleCoverage(suite);
    if (rules.length === 0)
      return { lines: [], data: { rules }, findings: [error('no-rules', `There are no rules in ${suite.subject}.`)] };
    const totals = Object.entries(WORDS).map(
      ([status, word]) => `${rules.filter((each) => each.status === status).length} ${word}`,
    );
    const hope = rules.find(({ status }) => status === 'hope');
    const next = hope ? [`Start a scenario with \`${valox} eval new ${quoteArgument(coverageLabel(hope))}\`.`] : [];
    return {
      lines: [...table(rules.map(row)), '', `${count(rules.length, 'rule')}: ${totals.join(', ')}.`, ...next],
      data: { rules },
    };
  },
});
