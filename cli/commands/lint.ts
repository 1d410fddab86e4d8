import { lintPlatform } from '../../authoring/lint/index.ts';
import { enclosingPlatform, locatePlatform } from '../../authoring/platform.ts';
import { error, type Finding } from '../../core/findings.ts';
import type { Sources } from '../../core/sources/model.ts';
import { didYouMean } from '../../core/suggest.ts';
import { count } from '../../core/text.ts';
import { namesakeFindings, parseScenario, scenarioName } from '../../evals/scenarios/parse.ts';
import { findUp } from '../../host/files.ts';
import { findWiredRoot } from '../../wiring/repo/config.ts';
import { defineCommand } from '../command.ts';
import { SOURCE_OPTION } from '../options/platform.ts';

function scenarioFindings({ evals, rules }: Sources): Finding[] {
  const known = rules.map(({ name }) => name);
  return evals
    .filter(({ path }) => scenarioName(path))
    .flatMap(({ bytes, origin: { path } }) => {
      const { value, findings } = parseScenario(bytes, path);
      const unknown =
        value?.rules.filter((name) => !known.includes(name) && !value.sources?.[`rules/${name}.md`]) ?? [];
      const fix = 'Correct the name, or keep the scenario in the same layer as its rule.';
      return [
        ...findings,
        ...unknown.map((name) =>
          error('unknown-rule', `The scenario proves "${name}", which is not a rule here.${didYouMean(name, known)}`, {
            path,
            fix,
          }),
        ),
      ];
    })
    .concat(namesakeFindings(evals));
}

export default defineCommand({
  summary: "Check the sources in a platform's work tree",
  options: { source: SOURCE_OPTION },
  agentsMayRun: true,
  examples: ['valox lint', 'valox lint --source ~/agent-rules --json'],
  async run({ options, cwd, computer }) {
    // A repo whose folders are all misnamed must fail, not pass on the strength of the user's own platform.
    const unrecognised = enclosingPlatform(cwd) || findWiredRoot(cwd) ? undefined : findUp(cwd, '.git');
    const platform = locatePlatform(cwd, options.source ?? unrecognised, computer);
    const { scanned, projects, findings } = await lintPlatform(platform, computer, scenarioFindings);
    const errors = findings.filter(({ severity }) => severity === 'error').length;
    const tally = `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`;
    return {
      findings,
      data: { platform, scanned, projects },
      lines: [
        `${errors > 0 ? 'FAIL' : 'PASS'}  ${count(scanned, 'file')} in ${platform}, for shared and ${count(projects.length, 'project')}: ${tally}.`,
      ],
    };
  },
});
