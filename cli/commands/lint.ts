import { lintPlatform } from '../../authoring/lint/index.ts';
import { enclosingPlatform, locatePlatform } from '../../authoring/platform.ts';
import { count } from '../../core/text.ts';
import { scenarioFindings } from '../../evals/scenarios/lint.ts';
import { findUp } from '../../host/files.ts';
import { findWiredRoot } from '../../wiring/repo/config.ts';
import { defineCommand } from '../command.ts';
import { SOURCE_OPTION } from '../options/platform.ts';

export default defineCommand({
  summary: "Check the sources in a platform's work tree",
  options: { source: SOURCE_OPTION },
  agentsMayRun: true,
  examples: ['valox lint', 'valox lint --source ~/agent-rules --json'],
  async run({ options, cwd, computer }) {
    // A repo whose folders are all misnamed must fail, not pass on the strength of the user's own platform.
    const unrecognised = enclosingPlatform(cwd) || findWiredRoot(cwd) ? undefined : findUp(cwd, '.git');
    const platform = locatePlatform(cwd, options.source ?? unrecognised, computer);
    const { scanned, projects, groups, findings } = await lintPlatform(platform, computer, scenarioFindings);
    const errors = findings.filter(({ severity }) => severity === 'error').length;
    const tally = `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`;
    return {
      findings,
      data: { platform, scanned, projects, groups },
      lines: [
        `${errors > 0 ? 'FAIL' : 'PASS'}  ${count(scanned, 'file')} in ${platform}, for shared${groups.length > 0 ? `, ${count(groups.length, 'group')}` : ''} and ${count(projects.length, 'project')}: ${tally}.`,
      ],
    };
  },
});
