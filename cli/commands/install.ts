import { withLintFindings } from '../../authoring/lint/delivered.ts';
import { AGENT_IDS, DEFAULT_AGENTS } from '../../core/agents.ts';
import { runnableFix, ValoxError } from '../../core/findings.ts';
import { CI_HOSTS } from '../../core/repo/outputs.ts';
import { quoteArgument } from '../../core/text.ts';
import { manualSteps } from '../../renderers/index.ts';
import { installRepo, rootToWire, type Installed } from '../../wiring/repo/install.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { findWiredRoot } from '../../wiring/repo/config.ts';
import { defineCommand, type Invocation, type Outcome } from '../command.ts';
import { withDefaultPlatform } from '../options/default-source.ts';
import { parseAgents, parseChoice } from '../options/values.ts';
import { leftOutLines, stepsOnThisComputer } from '../reports/next-steps.ts';
import { changeLines, deliveryLines, pinData, pinLines, privateLines } from '../reports/wiring.ts';
import { writtenLines } from '../reports/written.ts';

function report(
  result: Installed,
  notes: readonly string[],
  { args, dryRun, valox, computer }: Pick<Invocation, 'args' | 'dryRun' | 'valox' | 'computer'>,
  tookDefaultAgents: boolean,
): Outcome {
  const { root, findings, steps, config } = result;
  const data = pinData(result, dryRun);
  if (result.stopped) return { findings, data, lines: ['Nothing was changed.'] };
  const commit = steps.length > 0 && !config.private ? ['Commit the new files, so that every clone has them.'] : [];
  const afterCommit = (later: string[]): string[] => [...commit, ...later].map((step) => runnableFix(step, valox));
  const todo = dryRun ? [] : afterCommit(stepsOnThisComputer(config, computer));
  const again = [valox, 'install', ...args.map(quoteArgument)].join(' ');
  const lines = [
    ...notes,
    steps.length === 0 ? `${root} is already wired; no file changed.` : `${dryRun ? 'Would wire' : 'Wired'} ${root}`,
    ...pinLines(result, { withNotes: true }),
    ...(result.pinKept ? [`The platform has moved on and the pin stays. To follow it, run \`${valox} update\`.`] : []),
    ...changeLines(result.changes),
    '',
    'Each agent gets:',
    ...deliveryLines(result.deliveries),
    ...(tookDefaultAgents ? leftOutLines(root, config.agents, again) : []),
    ...(config.private ? privateLines(result.deliveries) : []),
    '',
    ...writtenLines(result, dryRun),
    ...(todo.length === 0 ? [] : ['', 'Left for you:', ...todo.map((step, index) => `  ${index + 1}. ${step}`)]),
  ];
  return {
    findings,
    lines: lines.filter((line, index) => line !== '' || lines[index - 1] !== ''),
    // A script may be setting the repo up for other people, so it gets the steps of every agent.
    data: { ...data, manualSteps: afterCommit(manualSteps(config.agents, config.private)) },
  };
}

export default defineCommand({
  summary: 'Wire a repo to a platform',
  details: 'In a repo that is wired already, the pin and every choice that you leave out stay as they are.',
  args: { '[dir]': 'the repo (default: the one you are in)' },
  options: {
    source: { value: 'PATH|URL', help: 'the platform (default: yours, made from the starter content on first use)' },
    ref: { value: 'REF', help: 'a branch, tag, commit or semver range of tags (default: HEAD)' },
    project: { value: 'NAME', help: "its folder under consumers/ (default: the repo's name)" },
    agents: { value: 'LIST', help: `any of ${AGENT_IDS.join(',')} (default: ${DEFAULT_AGENTS.join(',')})` },
    ci: { value: 'HOST', help: `where the parity gate runs: ${CI_HOSTS.join(', ')} (default: from what the repo has)` },
    private: { help: 'wire this clone alone: nothing tracked changes, and git sees no new file' },
    force: { help: 'replace files that are in the way, saving a copy of each' },
  },
  writes: true,
  examples: [
    'valox install',
    'valox install --private',
    'valox install ../shop --source ../rules --agents claude,codex',
    'valox install --source https://github.com/acme/rules.git --ref "^1.2"',
  ],
  async run(invocation) {
    const { args, options, cwd, computer, dryRun } = invocation;
    const agents = options.agents === undefined ? undefined : parseAgents(options.agents);
    const ci = options.ci === undefined ? undefined : parseChoice(options.ci, CI_HOSTS, 'a CI host');
    if (options.private && ci && ci !== 'none')
      throw new ValoxError('A private install commits nothing, so it has no CI gate.', 'Leave out --ci.');
    const root = rootToWire(
      expandPath(args[0] ?? '.', cwd, computer),
      args[0] === undefined || args[0] === '.',
      computer,
    );
    const wasWired = Boolean(findWiredRoot(root));
    const install = async (source: string | undefined, notes: string[]): Promise<Outcome> =>
      report(
        await installRepo({ ...options, root, source, agents, ci, base: cwd, computer, dryRun }).then(withLintFindings),
        notes,
        invocation,
        !wasWired && agents === undefined,
      );
    return options.source !== undefined || wasWired
      ? install(options.source, [])
      : withDefaultPlatform(invocation, [root], install);
  },
});
