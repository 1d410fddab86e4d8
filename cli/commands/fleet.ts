import { join } from 'node:path';
import { impactOfWorkTree, type Impact } from '../../authoring/impact.ts';
import { runLintedJob } from '../../authoring/lint/fleet-job.ts';
import { locatePlatform } from '../../authoring/platform.ts';
import { DEFAULT_AGENTS } from '../../core/agents.ts';
import { hasErrors, ValoxError } from '../../core/findings.ts';
import { summariseChanges } from '../../core/sources/changes.ts';
import { PLATFORM_CONFIG } from '../../core/sources/platform-config.ts';
import { count, formatBytes, quoteArgument } from '../../core/text.ts';
import { exists, realPath } from '../../host/files.ts';
import { requireBranchName, type CommitOptions } from '../../wiring/fleet/commit.ts';
import { findGitRepos, findWiredRepos, isWired } from '../../wiring/fleet/find.ts';
import { runFleet, type FleetRequest } from '../../wiring/fleet/run.ts';
import { uncommittedFiles } from '../../wiring/fleet/unfinished.ts';
import { targetAt } from '../../wiring/platform/source.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { isPrivateInstall } from '../../wiring/repo/config.ts';
import { defineCommand, type CommandGroup, type Invocation, type Outcome } from '../command.ts';
import { withDefaultPlatform } from '../options/default-source.ts';
import { parseAgents } from '../options/values.ts';
import { leftOutLines } from '../reports/next-steps.ts';
import { table } from '../reports/table.ts';
import {
  AGENT_LEGEND,
  repoFindings,
  repoLabels,
  STATUS_COLUMNS,
  totalsLine,
  withWarningsFolded,
  writeColumns,
} from '../reports/fleet.ts';
import { eject, uninstall } from './fleet/leave.ts';
import sync from './fleet/sync.ts';
import { loadViews } from '../views/load.ts';

type Setting = Omit<Invocation, 'options'>;

const ROOTS = { '[roots...]': 'repos, or folders that hold them (default: the repos that this computer has wired)' };
const REF = { value: 'REF', help: 'a branch, tag, commit or semver range of tags' } as const;
const WRITE_OPTIONS = {
  force: { help: 'replace hand edits and files that are in the way, saving a copy of each' },
  commit: { help: "commit Valox's files, and no others, in each repo" },
  branch: { value: 'NAME', help: 'switch each changed repo to this new branch, and commit there' },
} as const;

const LEFT_TO_COMMIT = 'Commit the files in each repo. Next time, --commit or --branch NAME does that for you.';

const fleetRoots = ({ args, cwd, computer }: Setting): string[] => args.map((root) => expandPath(root, cwd, computer));

function commitOptions(
  { commit, branch, push }: { commit: boolean; branch?: string; push?: boolean },
  cwd: string,
): CommitOptions | undefined {
  if (branch !== undefined) requireBranchName(branch, cwd);
  return commit || push || branch !== undefined ? { branch, push } : undefined;
}

async function report(
  request: Omit<FleetRequest, 'computer' | 'dryRun' | 'work'>,
  { computer, dryRun, interactive, json, valox }: Setting,
  notes: string[] = [],
): Promise<Outcome> {
  const labels = repoLabels(request.repos);
  const columns = request.task === 'status' ? STATUS_COLUMNS : writeColumns(dryRun);
  const view = interactive ? (await loadViews()).showFleetTable(`fleet ${request.task}`, labels, columns) : undefined;
  const { rows, findings: aboutPlatforms } = await runFleet({
    ...request,
    computer,
    dryRun,
    work: runLintedJob,
    onRow: view?.add,
  }).finally(view?.close);
  const findings = [
    ...aboutPlatforms.map((each) => ({ ...each, fix: each.fix?.replace('`valox update`', '`valox fleet update`') })),
    ...rows.flatMap((row, index) => repoFindings(row, labels[index] ?? row.root)),
  ];
  const plain = table([
    ['REPO', ...columns.header],
    ...rows.map((row, index) => [labels[index] ?? '', ...columns.cells(row, false)]),
  ]);
  const copies = rows.flatMap(({ savedCopies = [] }) => savedCopies.map((path) => `Saved a copy: ${path}`));
  const legend = request.task === 'status' ? [AGENT_LEGEND] : [];
  const wrote = rows.some(({ root, result }) => ['updated', 'wired'].includes(result) && !isPrivateInstall(root));
  const toCommit = wrote && !request.commit && !dryRun ? [LEFT_TO_COMMIT] : [];
  // A second `fleet install` leaves wired repos alone, so the way to add an agent is `install`.
  const leftOut = rows.flatMap(({ root, result }, index) =>
    result === 'wired' && !request.agents
      ? leftOutLines(root, DEFAULT_AGENTS, `${valox} install ${quoteArgument(root)}`, labels[index])
      : [],
  );
  return {
    findings: json ? findings : withWarningsFolded(findings),
    lines: [...notes, ...(view ? legend : plain), ...copies, totalsLine(rows, dryRun), ...leftOut, ...toCommit],
    data: {
      dryRun,
      repos: rows.map((row) => ({
        ...row,
        behind: request.task === 'status' ? (row.changes?.length ?? null) : undefined,
      })),
    },
    exitCode: hasErrors(findings) || rows.some(({ result }) => result === 'behind') ? 1 : 0,
  };
}

const status = defineCommand({
  summary: 'Show each wired repo: its pin, how far behind it is, drift and context cost',
  details:
    'BEHIND counts the sources that an update would change for that repo. It exits 1 when any is behind or has drifted.',
  args: ROOTS,
  agentsMayRun: true,
  examples: ['valox fleet status', 'valox fleet status ~/work --json'],
  run: (invocation) =>
    report({ task: 'status', repos: findWiredRepos(fleetRoots(invocation), invocation.computer) }, invocation),
});

const update = defineCommand({
  summary: 'Move the pin in every wired repo',
  details: 'A repo with hand edits, a conflict or an error is skipped and named, and the rest go ahead.',
  args: ROOTS,
  options: {
    ref: REF,
    source: { value: 'PATH|URL', help: 'point every repo at this platform from now on' },
    affected: { help: 'leave a repo as it is where the pin alone would move' },
    ...WRITE_OPTIONS,
    push: { help: "commit, and push Valox's commits; never by force, and never with commits of yours" },
  },
  writes: true,
  examples: ['valox fleet update --affected --dry-run', 'valox fleet update ~/work --affected --branch update-rules'],
  async run(invocation) {
    const { options, cwd, computer } = invocation;
    const { ref, source, affected, force } = options;
    const [repos, commit] = [findWiredRepos(fleetRoots(invocation), computer), commitOptions(options, cwd)];
    const target = source === undefined ? undefined : await targetAt(source, ref, cwd, computer);
    return report({ task: 'update', repos, ref, source, target, commit, force, affected }, invocation);
  },
});

const install = defineCommand({
  summary: 'Wire every git repo under the given folders that is not wired yet',
  details: "Each repo's name is its project. Platforms are left out.",
  args: { '<roots...>': 'repos, or folders that hold them' },
  options: {
    source: { value: 'PATH|URL', help: 'the platform (default: yours)' },
    ref: REF,
    agents: { value: 'LIST', help: 'as for `valox install`' },
    ...WRITE_OPTIONS,
  },
  writes: true,
  examples: ['valox fleet install ~/work --dry-run', 'valox fleet install shop blog --source rules --commit'],
  run(invocation) {
    const { options, cwd, computer, valox } = invocation;
    const agents = options.agents === undefined ? undefined : parseAgents(options.agents);
    const [found, commit] = [findGitRepos(fleetRoots(invocation)), commitOptions(options, cwd)];
    if (found.length === 0)
      throw new ValoxError(
        `There is no git repo under ${fleetRoots(invocation).join(', ')}.`,
        'Name repos, or folders that hold them.',
      );
    const wireAll = async (source: string, notes: string[]): Promise<Outcome> => {
      const target = await targetAt(source, options.ref, cwd, computer);
      const projects = found.filter(
        (root) => ![target.folder, realPath(computer.home)].includes(root) && !exists(join(root, PLATFORM_CONFIG)),
      );
      const repos = projects.filter((root) => !isWired(root) || (commit && uncommittedFiles(root).ours.length > 0));
      if (repos.length < projects.length)
        notes.push(
          `Left alone: ${count(projects.length - repos.length, 'repo')} wired already; \`${valox} fleet update --affected\` moves those.`,
        );
      return repos.length === 0
        ? { lines: [...notes, 'No repo is left to wire.'], data: { repos } }
        : report(
            { task: 'install', repos, target, ref: options.ref, agents, commit, force: options.force },
            invocation,
            notes,
          );
    };
    return options.source === undefined ? withDefaultPlatform(invocation, found, wireAll) : wireAll(options.source, []);
  },
});

function impactRow({ project, changes, contextChange, repos }: Impact): string[] {
  const context = `${contextChange < 0 ? '-' : '+'}${formatBytes(Math.abs(contextChange))}`;
  return [project ?? '(any other)', String(repos.length), context, summariseChanges(changes)];
}

const impact = defineCommand({
  summary: "Show which projects the platform's uncommitted changes would alter",
  options: {
    source: { value: 'PATH', help: "the platform (default: the one you are in, this repo's, or yours)" },
    ref: { value: 'REF', help: 'compare the work tree with this, not with the last commit' },
  },
  agentsMayRun: true,
  examples: ['valox fleet impact', 'valox fleet impact --ref main'],
  run({ options, cwd, computer }) {
    const { impacts, findings } = impactOfWorkTree(
      locatePlatform(cwd, options.source, computer),
      options.ref,
      computer,
    );
    const altered = impacts.filter(({ changes }) => changes.length > 0);
    const named = (list: Impact[]): number => list.filter(({ project }) => project !== null).length;
    const lines = [
      ...table([['PROJECT', 'REPOS HERE', 'CONTEXT', 'CHANGES'], ...altered.map(impactRow)]),
      `${named(altered)} of ${count(named(impacts), 'project')} would change.`,
    ];
    return { findings, lines: altered.length > 0 ? lines : ['No project would change.'], data: { projects: altered } };
  },
});

export default {
  summary: 'Work on all your repos at once',
  commands: { status, sync, update, install, uninstall, eject, impact },
} satisfies CommandGroup;
