import { dirname, join, resolve } from 'node:path';
import { ValoxError } from '../../../core/findings.ts';
import { nameProblem } from '../../../core/sources/names.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quoteArgument } from '../../../core/text.ts';
import { scaffoldScenario } from '../../../evals/scenarios/scaffold.ts';
import { isOwn, loadSuite } from '../../../evals/scenarios/suite.ts';
import { linkStat, writeFile } from '../../../host/files.ts';
import { defineCommand } from '../../command.ts';
import { SUITE_OPTIONS } from './options.ts';

export default defineCommand({
  summary: "Scaffold a scenario for a rule, in the rule's own layer",
  args: { '<rule>': 'the rule, as NAME or PROJECT/NAME' },
  options: { name: { value: 'NAME', help: "the scenario's name (default: the rule's)" }, ...SUITE_OPTIONS },
  writes: true,
  agentsMayRun: true,
  examples: ['valox eval new scope', 'valox eval new shop/money --name rounding'],
  run({ args: [typed = ''], options, cwd, computer, dryRun, valox }) {
    const suite = loadSuite({ ...options, cwd, computer, workTree: true });
    const rules = suite.views.flatMap(({ sources, ...view }) =>
      sources.rules
        .filter(({ origin }) => isOwn(view, origin))
        .map((rule) => ({ rule, project: view.prefix ?? view.project })),
    );
    const wanted = typed.replaceAll('\\', '/');
    const found = rules.filter(({ rule, project }) =>
      [rule.name, `${project}/${rule.name}`, rule.origin.path].includes(wanted),
    );
    const rule = found[0]?.rule;
    if (!rule) {
      const near = didYouMean(
        typed,
        rules.map((each) => each.rule.name),
      );
      throw new ValoxError(
        `There is no rule "${typed}" in ${suite.subject}.${near}`,
        'See the rules with `valox eval coverage`.',
      );
    }
    if (found.length > 1)
      throw new ValoxError(
        `Several projects or groups have a rule "${typed}".`,
        `Name one: ${found.map(({ project }) => `${project}/${typed}`).join(', ')}.`,
      );

    const name = options.name ?? rule.name;
    const problem = /[\\/]/.test(name) ? 'holds a slash' : nameProblem(name);
    if (problem) throw new ValoxError(`The name "${name}" ${problem}.`, 'Give another with --name.');
    const path = resolve(suite.platform ?? cwd, join(dirname(dirname(rule.origin.path)), 'evals', `${name}.yaml`));
    if (linkStat(path) || suite.cases.some(({ scenario }) => scenario.name === name))
      throw new ValoxError(`There is already a scenario named "${name}".`, 'Give the new one another with --name.');
    const text = scaffoldScenario(rule);
    if (!dryRun) writeFile(path, text);
    const next = `Fill in the incident, then run \`${valox} eval ${quoteArgument(name)}\` in the platform.`;
    return {
      lines: dryRun ? [`Would create ${path}:`, '', text] : [`Created ${path}`, next],
      data: { rule: rule.name, path },
    };
  },
});
