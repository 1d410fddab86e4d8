// The work on one repo of a fleet. Jobs and rows are plain data, as they pass between threads.
import type { AgentId } from '../../core/agents.ts';
import { error, hasErrors, errorMessage, ValoxError, warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import type { Step } from '../../core/plan/step.ts';
import { draftFinding } from '../../core/repo/draft.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import type { SourceChange } from '../../core/sources/changes.ts';
import { contextCost } from '../../core/sources/cost.ts';
import { pendingChanges } from '../platform/behind.ts';
import { isPrivateInstall, readRepoConfig } from '../repo/config.ts';
import { openDisk } from '../repo/disk.ts';
import { installFrom } from '../repo/install.ts';
import { readManifest } from '../repo/state.ts';
import { checkParity } from '../repo/parity.ts';
import type { Pinned } from '../platform/pin.ts';
import type { PinTarget } from '../platform/ref.ts';
import { readPlatform, type PlatformReader } from '../platform/read.ts';
import { asOnlyWriter } from '../transaction.ts';
import { updateFrom } from '../repo/update.ts';
import { changedPaths, commitPaths, refuseMidMerge, refuseUncommittable, type CommitOptions } from './commit.ts';
import { clearAfterKilledGit } from './killed-git.ts';
import { pushOwnCommits } from './push.ts';
import { noteFinished, noteUnfinished, readUnfinished, uncommittedFiles } from './unfinished.ts';

export interface FleetJob {
  task: 'status' | 'update' | 'install';
  root: string;
  computer: Computer;
  /** Absent when the platform could not be had; `problems` says why. */
  target?: PinTarget;
  problems: Finding[];
  dryRun?: boolean;
  force?: boolean;
  /** Leave a repo as it is where the pin alone would move. */
  affected?: boolean;
  ref?: string;
  source?: string;
  agents?: AgentId[];
  commit?: CommitOptions;
}

export interface FleetRow {
  root: string;
  result: 'clean' | 'behind' | 'drifted' | 'current' | 'unaffected' | 'updated' | 'wired' | 'synced' | 'skipped';
  project?: string;
  agents?: AgentId[];
  pin?: string;
  from?: string;
  /** For `status`, what an update would change; absent when the platform could not be asked. */
  changes?: SourceChange[];
  /** The number of parity errors. */
  drift?: number;
  contextBytes?: number;
  commit?: string;
  /** As `REMOTE/BRANCH`. */
  pushed?: string;
  savedCopies?: string[];
  findings: Finding[];
}

/** Adds findings about what a repo was given. */
type Review = (pinned: Pinned) => Promise<Pinned>;

const readers = new Map<string, PlatformReader>();

export function platformReader({ folder }: PinTarget): PlatformReader {
  const reader = readers.get(folder) ?? readPlatform(folder);
  readers.set(folder, reader);
  return reader;
}

export function thrownFindings(thrown: unknown): Finding[] {
  if (!(thrown instanceof ValoxError)) return [error('could-not-run', errorMessage(thrown))];
  return hasErrors(thrown.findings)
    ? [...thrown.findings]
    : [error('could-not-run', thrown.message, { fix: thrown.fix })];
}

function status({ root, computer, target, problems }: FleetJob): FleetRow {
  const { findings, repo } = checkParity(openDisk(root), computer);
  const drift = findings.filter(({ severity }) => severity === 'error').length;
  if (!repo) return { root, result: 'drifted', drift, findings };
  const { project, agents, commit } = repo.config;
  const canTell = target !== undefined && platformReader(target).projectsAt(commit) !== undefined;
  const changes = canTell ? pendingChanges(repo.compiled, agents, platformReader(target), target.commit) : undefined;
  return {
    root,
    result: drift > 0 ? 'drifted' : changes?.length ? 'behind' : 'clean',
    project,
    agents,
    pin: commit,
    changes,
    drift,
    contextBytes: contextCost(repo.compiled.sources),
    findings: [...findings, ...problems.map((problem): Finding => ({ ...problem, severity: 'warning' }))],
  };
}

function commitMessage({ config, from, changes }: Pinned): string {
  const subject = from
    ? `Update agent rules to ${shortId(config.commit)}`
    : `Wire agent rules with Valox at ${shortId(config.commit)}`;
  return [subject, '', ...changes.map(({ change, kind, name }) => `- ${kind} ${name} ${change}`)].join('\n');
}

const PIN_FILES: readonly string[] = [WIRED.config, WIRED.manifest, WIRED.snapshot];

/** Stops an update before its first write. */
class Unaffected extends Error {}

function movesPinAlone({ root, ref }: FleetJob, target: PinTarget, steps: readonly Step[]): boolean {
  const config = readRepoConfig(root);
  const followsAnother = config.source !== target.source || (ref !== undefined && ref !== config.ref);
  return steps.length > 0 && !followsAnother && steps.every(({ path }) => PIN_FILES.includes(path));
}

function commitWritten(pinned: Pinned, leftOver: readonly string[], options: CommitOptions): string {
  const { root, steps } = pinned;
  const disk = openDisk(root);
  const message = (steps.length === 0 && readUnfinished(root)?.message) || commitMessage(pinned);
  noteUnfinished(root, [], message);
  const paths = new Set([...leftOver, ...steps.map(({ path }) => disk.realPathOf(path))]);
  const id = commitPaths(root, [...paths], message, options);
  noteFinished(root);
  return id;
}

/** Nothing records what a run without --commit wrote, so its files cannot be told from the user's work. */
function earlierUncommitted(root: string): Finding[] {
  if (changedPaths(root, [WIRED.config]).length === 0) return [];
  const message = `${WIRED.config} has changes from before this run, which commits only what it writes.`;
  return [warning('not-committed', message, { fix: "Commit Valox's files there with git." })];
}

async function write(job: FleetJob, target: PinTarget, review: Review): Promise<FleetRow> {
  const { root, computer, dryRun = false, force, ref, source, agents, commit } = job;
  refuseMidMerge(root);
  // What a draft wrote is uncommitted, and an update would not list it among its own changes.
  if (readManifest(openDisk(root)).value?.draft) return { root, result: 'skipped', findings: [draftFinding()] };
  let leftOver: string[] = [];
  const beforeWriting = (steps: readonly Step[]): void => {
    if (commit && !dryRun) clearAfterKilledGit(root, commit.branch);
    const left = commit ? uncommittedFiles(root) : { ours: [], edited: [] };
    leftOver = left.ours;
    if (job.affected && leftOver.length === 0 && movesPinAlone(job, target, steps)) throw new Unaffected();
    if (commit) refuseUncommittable(root, steps, left, commit);
    if (commit && !dryRun && steps.length > 0) noteUnfinished(root, steps);
  };
  const options = { computer, dryRun, force, ref, beforeWriting };
  const pinned = await (job.task === 'install'
    ? installFrom(root, target, platformReader(target), { ...options, agents })
    : asOnlyWriter(root, dryRun, () => updateFrom(root, target, platformReader(target), { ...options, source })));

  const { config, from, changes, steps, stopped } = pinned;
  const isIdle = steps.length + leftOver.length === 0;
  const { findings } = isIdle ? pinned : await review(pinned);
  const result = stopped ? 'skipped' : isIdle ? 'current' : job.task === 'install' ? 'wired' : 'updated';
  const row: FleetRow = {
    root,
    result,
    project: config.project,
    agents: config.agents,
    pin: stopped ? from : config.commit,
    from,
    changes,
    savedCopies: pinned.savedCopies,
    findings,
  };
  if (!commit || dryRun || stopped) return row;
  if (isIdle) {
    noteFinished(root);
    return { ...row, findings: [...findings, ...earlierUncommitted(root)] };
  }
  const uncommitted = (why: string): FleetRow => ({
    ...row,
    findings: [...findings, error('not-committed', `The files are written but not committed: ${why}`)],
  });
  if (hasErrors(findings)) return uncommitted('the repo would fail its check.');
  try {
    return { ...row, commit: await asOnlyWriter(root, false, () => commitWritten(pinned, leftOver, commit)) };
  } catch (thrown) {
    return uncommitted(errorMessage(thrown));
  }
}

async function rowFor(job: FleetJob, review: Review): Promise<FleetRow> {
  const { root, target, problems } = job;
  try {
    if (job.task === 'status') return status(job);
    return target ? await write(job, target, review) : { root, result: 'skipped', findings: problems };
  } catch (thrown) {
    if (!(thrown instanceof Unaffected)) return { root, result: 'skipped', findings: thrownFindings(thrown) };
    const { project, agents, commit } = readRepoConfig(root);
    return { root, result: 'unaffected', project, agents, pin: commit, changes: [], findings: [] };
  }
}

/** Never throws: one repo's trouble must not stop the rest. */
export async function runJob(asked: FleetJob, review: Review): Promise<FleetRow> {
  const job = isPrivateInstall(asked.root) ? { ...asked, commit: undefined } : asked;
  const row = await rowFor(job, review);
  if (!job.commit?.push || job.dryRun || hasErrors(row.findings)) return row;
  try {
    return { ...row, pushed: pushOwnCommits(job.root) };
  } catch (thrown) {
    const fix = thrown instanceof ValoxError ? thrown.fix : undefined;
    const failure = error('not-pushed', `Committed but not pushed: ${errorMessage(thrown)}`, { fix });
    return { ...row, findings: [...row.findings, failure] };
  }
}
