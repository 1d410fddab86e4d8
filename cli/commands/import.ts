import { isAbsolute, join } from 'node:path';
import { prepareImport, withoutNewSources, writeImport, type Destination } from '../../authoring/import/index.ts';
import { isNew } from '../../authoring/import/plan.ts';
import { removeOriginals, undoKilledRemovals } from '../../authoring/import/remove.ts';
import { enclosingPlatform, locatePlatform } from '../../authoring/platform.ts';
import { platformScope } from '../../authoring/scope.ts';
import { hasErrors, ValoxError } from '../../core/findings.ts';
import { count, quoteArgument } from '../../core/text.ts';
import { exists, linkStat } from '../../host/files.ts';
import { asWriter } from '../../host/transaction/index.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { findWiredRoot } from '../../wiring/repo/config.ts';
import { defineCommand, type Invocation, type Outcome } from '../command.ts';
import { withDefaultPlatform } from '../options/default-source.ts';
import { SOURCE_OPTION, sourceArgument } from '../options/platform.ts';
import { briefFindings, importData, importLines, removalLines, shownFrom, tally } from '../reports/import.ts';
import { briefProposalLines } from '../reports/proposals.ts';

const OPTIONS = {
  project: { value: 'NAME', help: 'import into consumers/NAME/' },
  shared: { help: 'import into shared/, for every project' },
  each: { help: 'import each repo into a project of its own name' },
  split: { help: 'cut long files at their headings, into a rule for each section' },
  'remove-originals': { help: "import nothing; remove each original that its repo's pin delivers, saving a copy" },
  source: SOURCE_OPTION,
} as const;

type Run = Invocation<typeof OPTIONS>;

function importDestination({ project, shared, each }: Run['options']): Destination {
  if ([project !== undefined, shared, each].filter(Boolean).length === 1)
    return project === undefined ? (shared ? 'shared' : 'each') : { project };
  throw new ValoxError(
    'import needs one place for the rules to go.',
    'Give one of --project NAME, --shared, or --each for a project per repo.',
  );
}

async function importInto(
  platform: string,
  paths: string[],
  destination: Destination,
  run: Run,
  notes: string[],
): Promise<Outcome> {
  const { options, cwd, computer, dryRun, valox } = run;
  const scope = platformScope(platform, computer);
  const removing = options['remove-originals'];
  const prepared = await asWriter(scope, dryRun || removing, async () => {
    const planned = await prepareImport(platform, paths, destination, options.split);
    if (!dryRun && !removing) writeImport(scope, platform, planned);
    return planned;
  });
  const removals = removing ? await removeOriginals(prepared, computer, dryRun) : [];
  const plan = removing ? withoutNewSources(prepared) : prepared;

  const added = plan.entries.filter(isNew);
  const failed = plan.readings.filter(({ findings }) => hasErrors(findings)).length;
  const source = sourceArgument(options.source, platform);
  const next = [
    `Next: check them with \`${valox} lint --source ${quoteArgument(platform)}\`, commit the platform, and install or update each repo.`,
    'Then run this import again with --remove-originals, so that nothing arrives twice.',
  ];
  const imported = (): string[] => [
    ...importLines(plan, cwd),
    ...briefProposalLines(plan.proposals, (name) => `${valox} promote ${name}${source}`),
    '',
    `${dryRun ? 'Would import' : 'Imported'} ${tally(added)} into ${platform}${failed > 0 ? `; ${count(failed, 'file')} could not be read` : ''}.`,
    ...(added.length > 0 && !dryRun ? next : []),
  ];
  const findings = [...plan.findings, ...removals.flatMap((each) => each.findings)].map((finding) =>
    finding.path && isAbsolute(finding.path) ? { ...finding, path: shownFrom(cwd, finding.path) } : finding,
  );
  return {
    findings: run.json ? findings : briefFindings(findings),
    data: {
      platform,
      dryRun,
      ...importData(plan),
      removed: removals.flatMap(({ repo, removed }) => removed.map((path) => join(repo, path))),
      removedServers: removals.flatMap(({ repo, servers }) =>
        servers.map(({ name, path }) => ({ name, from: join(repo, path) })),
      ),
    },
    lines: [...notes, ...(removing ? removalLines(removals, run) : imported())],
  };
}

export default defineCommand({
  summary: 'Turn existing agent files into sources in the platform',
  details:
    "It reads CLAUDE.md, AGENTS.md, GEMINI.md, .cursorrules, each agent's folder of rules, Copilot instructions, " +
    '.rulesync and .ruler folders, skills, slash commands, subagents and MCP servers. It overwrites nothing. ' +
    'To move many repos in, use `valox adopt`.',
  args: { '[path...]': 'files, folders, repos, or a folder of repos; by default this folder' },
  options: OPTIONS,
  writes: true,
  agentsMayRun: true,
  examples: [
    'valox import --project shop',
    'valox import CLAUDE.md --shared --split',
    'valox import ~/code --each --dry-run',
    'valox import --project shop --remove-originals',
  ],
  async run(run) {
    const { args, options, cwd, computer } = run;
    const destination = importDestination(options);
    const paths = (args.length > 0 ? args : ['.']).map((path) => expandPath(path, cwd, computer));
    if (!run.dryRun) await undoKilledRemovals(paths);
    if (!paths.some(linkStat))
      throw new ValoxError(`There is no such file or folder: ${paths.join(', ')}.`, 'Check the path.');

    const inKnownPlace = options.source !== undefined || enclosingPlatform(cwd) || findWiredRoot(cwd);
    const from = inKnownPlace ? cwd : paths.filter(exists).map(findWiredRoot).find(Boolean);
    if (from) return importInto(locatePlatform(from, options.source, computer), paths, destination, run, []);
    return withDefaultPlatform(run, paths, (platform, notes) => importInto(platform, paths, destination, run, notes));
  },
});
