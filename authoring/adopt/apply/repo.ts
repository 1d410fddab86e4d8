// Moves one repo in: its copies go and its wiring comes in one transaction, which is then committed.
import { join } from 'node:path';
import type { Computer } from '../../../core/computer.ts';
import { ValoxError, type Finding } from '../../../core/findings.ts';
import { viewAfter } from '../../../core/plan/plan.ts';
import type { Step } from '../../../core/plan/step.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import { applyChanges, atomically } from '../../../host/transaction/index.ts';
import { commitPaths, refuseUncommittable, type CommitOptions } from '../../../wiring/fleet/commit.ts';
import { noteFinished, noteUnfinished } from '../../../wiring/fleet/unfinished.ts';
import { pinRepo } from '../../../wiring/platform/pin.ts';
import type { PlatformReader } from '../../../wiring/platform/read.ts';
import type { PinTarget } from '../../../wiring/platform/ref.ts';
import { refuseOnErrors } from '../../../wiring/repo/converge.ts';
import { openDisk } from '../../../wiring/repo/disk.ts';
import { asOnlyWriter, repoScope } from '../../../wiring/transaction.ts';
import { contextBytes, type ContextBytes } from '../context.ts';
import type { ProjectPlan } from '../plan/project.ts';
import type { Survey } from '../survey.ts';
import { cutsFor, type Cut } from './cut.ts';
import { brokenPromise, keepNeededFiles } from './promise.ts';
import { unignoringCut } from './unignore.ts';

export interface Moved {
  commit?: string;
  after?: ContextBytes;
  /** The repo's own files that lost a part, or went. */
  cut: string[];
  findings: Finding[];
}

export interface Destination extends CommitOptions {
  target: PinTarget;
  platform: PlatformReader;
  computer: Computer;
}

export function needsMoving({ survey, taken, isChanged }: ProjectPlan): boolean {
  return !survey.config || taken.length > 0 || isChanged;
}

const commitMessage = ({ target }: Destination): string =>
  `Take the shared agent rules from the platform at ${shortId(target.commit)}`;

function refuseIfEditedSince(before: RepoView, root: string, cuts: readonly Cut[]): void {
  const now = openDisk(root);
  const edited = cuts.find(
    ({ path }) => Buffer.compare(now.read(path) ?? Buffer.of(0), before.read(path) ?? Buffer.of(0)) !== 0,
  );
  if (edited) throw new ValoxError(`${edited.path} changed while adopt was waiting.`, 'Commit it.');
}

/** Makes the cuts and wires the repo, or throws and does neither. `written` learns every path, even then. */
function cutAndWire(
  survey: Survey,
  cuts: readonly Cut[],
  destination: Destination,
  written: Map<string, Step>,
): Omit<Moved, 'commit'> {
  const { root, project, agents, config, disk: before } = survey;
  const { target, platform, computer, branch } = destination;
  const cut = cuts.map(({ path }) => path);
  for (const { path, after } of cuts) written.set(path, { path, after, drift: 'stale', subject: 'block' });
  let after: ContextBytes | undefined;

  function beforeWriting(steps: readonly Step[]): void {
    const disk = openDisk(root);
    const view = viewAfter(disk, steps);
    const broken = brokenPromise(agents, before, view);
    if (broken) throw new ValoxError(`${broken}.`, 'Wire it by hand with `valox install`.');
    refuseUncommittable(root, steps, { ours: cut, edited: [] }, { branch });
    for (const step of steps) written.set(disk.realPathOf(step.path), step);
    noteUnfinished(root, [...written.values()], commitMessage(destination));
    after = contextBytes(view, agents);
  }

  const scope = repoScope(root);
  return atomically(scope, () => {
    applyChanges(
      scope,
      cuts.map(({ path, after: content }) => ({ path: join(root, path), content, tidyBelow: root })),
    );
    const request = { root, target, platform, computer, beforeWriting, afterWriting: refuseOnErrors };
    const { stopped, findings } = pinRepo({ ...request, command: 'install', config: { ...config, project, agents } });
    if (stopped) refuseOnErrors(findings);
    return { after, cut, findings };
  });
}

const isIgnoredFile = (thrown: unknown): boolean =>
  thrown instanceof ValoxError && thrown.findings.some(({ code }) => code === 'ignored');

function move({ survey, taken }: ProjectPlan, destination: Destination): Moved {
  const { root, agents, disk } = survey;
  const cuts = keepNeededFiles(disk, agents, cutsFor(disk, taken));
  refuseIfEditedSince(disk, root, cuts);
  const written = new Map<string, Step>();
  let moved: Moved;
  try {
    moved = cutAndWire(survey, cuts, destination, written);
  } catch (thrown) {
    noteFinished(root);
    if (!isIgnoredFile(thrown)) throw thrown;
    const exceptions = unignoringCut(
      openDisk(root),
      [...written].flatMap(([path, { after }]) => (after ? path : [])),
    );
    refuseUncommittable(
      root,
      [{ ...exceptions, drift: 'stale', subject: 'block' }],
      { ours: [], edited: [] },
      destination,
    );
    written.clear();
    moved = cutAndWire(survey, [...cuts, exceptions], destination, written);
  }
  const commit =
    written.size > 0 ? commitPaths(root, [...written.keys()], commitMessage(destination), destination) : undefined;
  noteFinished(root);
  return { ...moved, commit };
}

export function moveRepo(plan: ProjectPlan, destination: Destination): Promise<Moved> {
  return asOnlyWriter(plan.survey.root, false, () => move(plan, destination));
}
