import { applyAdoption, type Applied } from '../../authoring/adopt/apply/index.ts';
import { finishInterrupted } from '../../authoring/adopt/apply/resume.ts';
import { needsMoving } from '../../authoring/adopt/plan/project.ts';
import { findLintedCandidates } from '../../authoring/adopt/plan/linted.ts';
import { planAdoption, type AdoptionPlan } from '../../authoring/adopt/plan/index.ts';
import { hasDrift } from '../../authoring/adopt/plan/outcomes.ts';
import {
  findPlatformFolder,
  openPlatform,
  sharedOffer,
  withStarter,
  type Platform,
} from '../../authoring/adopt/platform.ts';
import { findRepos, isOnlyFor, surveyRepos } from '../../authoring/adopt/repos.ts';
import { ValoxError } from '../../core/findings.ts';
import { count, formatBytes } from '../../core/text.ts';
import { confirm } from '../../host/confirm.ts';
import { requireBranchName } from '../../wiring/fleet/commit.ts';
import { isWired } from '../../wiring/fleet/find.ts';
import { recordedPath } from '../../wiring/platform/folder.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { defineCommand, type Invocation, type Outcome } from '../command.ts';
import { parseAgents } from '../options/values.ts';
import { adoptionData } from '../reports/adopt/data.ts';
import { adoptionLines, planLines, type Adoption } from '../reports/adopt/screen.ts';
import { printLines } from '../reports/output.ts';
import { askAboutEachDrift, settledChoices } from './adopt/questions.ts';
import { loadViews } from '../views/load.ts';

const DEFAULT_BRANCH = 'valox-adopt';

const OPTIONS = {
  yes: { help: 'go ahead unasked; a copy that changes a line stays as it is, and is listed' },
  source: { value: 'PATH', help: 'the platform, or a new folder for one (default: yours)' },
  commit: { help: "commit on each repo's current branch" },
  branch: { value: 'NAME', help: `commit on this new branch (default: ${DEFAULT_BRANCH})` },
  settle: {
    value: 'NAME[=PROJECT]',
    repeats: true,
    help: "replace the copies that differ with the shared version, or that project's",
  },
  'take-shared': { help: "let the repos gain what the platform gives everyone; in a new one, the starter's rules" },
  'every-agent': { help: 'give what is shared to every agent, also those that did not read it before' },
  agents: {
    value: 'LIST',
    help: 'as for `valox install` (default: its four, and those that a repo has files for)',
  },
} as const;

type Run = Invocation<typeof OPTIONS>;

const CANCELLED: Outcome = { lines: ['Nothing was changed.'], exitCode: 1 };

function branchFor({ options: { commit, branch }, cwd }: Run): string | undefined {
  if (commit && branch !== undefined)
    throw new ValoxError('--commit and --branch name different places to commit.', 'Give one of them.');
  if (branch !== undefined) requireBranchName(branch, cwd);
  return commit ? undefined : (branch ?? DEFAULT_BRANCH);
}

async function applyShowingProgress(
  platform: Platform,
  plan: AdoptionPlan,
  run: Run,
  branch?: string,
): Promise<Applied> {
  const total = plan.projects.filter(needsMoving).length;
  const view = run.interactive ? (await loadViews()).showProgress({ title: 'adopt', done: 0, total }) : undefined;
  const onProgress = (done: number): void => view?.update({ done });
  return applyAdoption(platform, plan, { computer: run.computer, branch, onProgress }).finally(() => view?.close());
}

function report(adoption: Adoption, run: Run): Outcome {
  const { skipped } = adoption;
  return {
    lines: adoptionLines(adoption, run),
    findings: run.json
      ? skipped.flatMap(({ root, findings }) => findings.map((each) => ({ ...each, repo: root })))
      : [],
    data: adoptionData(adoption),
    exitCode: skipped.length > 0 ? 1 : 0,
  };
}

async function adopt(run: Run): Promise<Outcome> {
  const { args, options, cwd, computer, dryRun } = run;
  const branch = branchFor(run);
  const agents = options.agents === undefined ? undefined : parseAgents(options.agents);
  const roots = args.map((root) => expandPath(root, cwd, computer));
  const found = findRepos(roots, computer);
  const folder = findPlatformFolder(options.source, found, cwd, computer);
  const repos = found.filter((root) => root !== folder);
  if (repos.length === 0)
    throw new ValoxError(
      `There is no git repo to adopt under ${roots.join(', ')}.`,
      'Name repos, or folders that hold them.',
    );

  const asks = run.interactive && !options.yes && !dryRun;
  const writes = asks || (options.yes && !dryRun);
  const resumed = writes ? await finishInterrupted(folder, repos, { branch }) : [];
  const platform = openPlatform(folder);
  const offer = sharedOffer(platform);
  const whose = platform.isNew ? "Valox's starter" : "the platform's shared";
  const question = `Each repo can also gain ${whose} rules and skills:\n${offer.sources} in all, which cost ${formatBytes(offer.bytes)} in every session. Add them?`;
  const mayGain = offer.sources > 0 && repos.some((root) => !isWired(root));
  const takeShared = options['take-shared'] || (asks && mayGain && (await confirm(question)));

  const { surveys: surveyed, skipped } = surveyRepos(repos, platform, {
    agents,
    branch,
    computer,
    gained: takeShared ? offer.bytes : 0,
  });
  const { candidates, surveys } = await findLintedCandidates(withStarter(platform, takeShared), surveyed);
  const settled = settledChoices(options.settle, candidates.clusters);
  const open = candidates.clusters.filter((cluster) => hasDrift(cluster) && !settled.has(cluster.id));
  const answers = asks && open.length > 0 ? await askAboutEachDrift(open) : [];
  if (!answers) return CANCELLED;
  const plan = planAdoption(candidates, surveys, {
    drift: new Map([...settled, ...answers]),
    takeShared,
    everyAgent: options['every-agent'],
    mayUseShared: isOnlyFor(platform, surveys, computer),
  });

  const shownFolder = recordedPath(platform.folder, computer);
  const planned: Adoption = { platform, shownFolder, plan, branch, skipped, resumed };
  if (!writes) return report(planned, run);
  const moving = plan.projects.filter(needsMoving).length;
  if (asks && moving > 0) {
    printLines(planLines(planned));
    if (!(await confirm(`\nWire and commit ${count(moving, 'repo')}?`))) return CANCELLED;
  }
  const applied = await applyShowingProgress(platform, plan, run, branch);
  return report({ ...planned, applied, skipped: [...skipped, ...applied.skipped] }, run);
}

export default defineCommand({
  summary: 'Move repos in: share what they have in common, wire them and commit',
  details:
    'What each agent is told in each repo stays the same, unless you choose otherwise. What only one repo says stays ' +
    'in that repo. At a terminal it asks about each drift; with no terminal and no --yes it only prints the plan.',
  args: { '<roots...>': 'repos, or folders that hold them' },
  options: OPTIONS,
  writes: true,
  examples: [
    'valox adopt ~/code',
    'valox adopt ~/code --yes --commit',
    'valox adopt ~/code --yes --settle rules/testing',
  ],
  run: adopt,
});
