// Moves one repo in: its copies go and its wiring comes in one transaction, which is then committed.
import { join } from 'node:path';
import type { AgentId } from '../../../core/agents.ts';
import type { Computer } from '../../../core/computer.ts';
import { ValoxError, type Finding } from '../../../core/findings.ts';
import { viewAfter } from '../../../core/plan/plan.ts';
import type { Step } from '../../../core/plan/step.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import { applyChanges, atomically } from '../../../host/transaction/index.ts';
import { commitPaths, refuseUncommittable, type CommitOptions } from '../../../wiring/fleet/commit.ts';
import { platformReader, thrownFindings } from '../../../wiring/fleet/jobs.ts';
import { noteFinished, noteUnfinished } from '../../../wiring/fleet/unfinished.ts';
import { pinRepo } from '../../../wiring/platform/pin.ts';
import type { PinTarget } from '../../../wiring/platform/ref.ts';
import { refuseOnErrors } from '../../../wiring/repo/converge.ts';
import { openDisk } from '../../../wiring/repo/disk.ts';
import { MOVED_OUT, withMovedOut } from '../../../wiring/repo/moved-out.ts';
import { asOnlyWriter, repoScope } from '../../../wiring/transaction.ts';
import { contextBytes, type ContextBytes } from '../context.ts';
import type { Repo } from '../survey.ts';
import type { Cut } from './cut.ts';
import { promiseAbout } from './promise.ts';
import { unignoringCut } from './unignore.ts';

/** Plain data, so that any thread can take it. */
export interface MoveJob extends Repo, CommitOptions {
  agents: AgentId[];
  /** Each with the bytes that the plan was made from. */
  cuts: (Cut & { before?: Uint8Array })[];
  target: PinTarget;
  computer: Computer;
}

export interface Moved {
  /** Nothing was changed, and `findings` say why. */
  skipped?: true;
  commit?: string;
  after?: ContextBytes;
  /** The repo's own files that lost a part, or went. */
  cut: string[];
  findings: Finding[];
}

const commitMessage = ({ target }: MoveJob): string => `Adopt the Valox platform at ${shortId(target.commit)}`;

function refuseIfEditedSince({ root, cuts }: MoveJob): void {
  const now = openDisk(root);
  const edited = cuts.find(
    ({ path, before }) => Buffer.compare(now.read(path) ?? Buffer.of(0), before ?? Buffer.of(0)) !== 0,
  );
  if (edited) throw new ValoxError(`${edited.path} changed while adopt was waiting.`, 'Commit it.');
}

/** Makes the cuts and wires the repo, or throws and does neither. `written` learns every path, even then. */
function cutAndWire(job: MoveJob, cuts: readonly Cut[], written: Map<string, Step>): Moved {
  const { root, project, agents, config, target, computer, branch } = job;
  const checkPromise = promiseAbout(agents, openDisk(root));
  const cut = cuts.map(({ path }) => path).filter((path) => path !== MOVED_OUT);
  for (const { path, after } of cuts) written.set(path, { path, after, drift: 'stale', subject: 'block' });
  let after: ContextBytes | undefined;

  function beforeWriting(steps: readonly Step[]): void {
    const disk = openDisk(root);
    const view = viewAfter(disk, steps);
    const broken = checkPromise(view);
    if (broken) throw new ValoxError(`${broken}.`, 'Wire it by hand with `valox install`.');
    refuseUncommittable(root, steps, { ours: cut, edited: [] }, { branch });
    for (const step of steps) written.set(disk.realPathOf(step.path), step);
    noteUnfinished(root, [...written.values()], commitMessage(job));
    after = contextBytes(view, agents);
  }

  const scope = repoScope(root);
  return atomically(scope, () => {
    applyChanges(
      scope,
      cuts.map(({ path, after: content }) => ({ path: join(root, path), content, tidyBelow: root })),
    );
    const request = {
      root,
      target,
      platform: platformReader(target),
      computer,
      beforeWriting,
      afterWriting: refuseOnErrors,
    };
    const { stopped, findings } = pinRepo({ ...request, command: 'install', config: { ...config, project, agents } });
    if (stopped) refuseOnErrors(findings);
    return { after, cut, findings };
  });
}

const isIgnoredFile = (thrown: unknown): boolean =>
  thrown instanceof ValoxError && thrown.findings.some(({ code }) => code === 'ignored');

function move(job: MoveJob): Moved {
  const { root } = job;
  refuseIfEditedSince(job);
  const paths = job.cuts.map(({ path }) => path);
  const cuts = paths.length > 0 ? [...job.cuts, { path: MOVED_OUT, after: withMovedOut(openDisk(root), paths) }] : [];
  const written = new Map<string, Step>();
  let moved: Moved;
  try {
    moved = cutAndWire(job, cuts, written);
  } catch (thrown) {
    noteFinished(root);
    if (!isIgnoredFile(thrown)) throw thrown;
    const exceptions = unignoringCut(
      openDisk(root),
      [...written].flatMap(([path, { after }]) => (after ? path : [])),
    );
    refuseUncommittable(root, [{ ...exceptions, drift: 'stale', subject: 'block' }], { ours: [], edited: [] }, job);
    written.clear();
    moved = cutAndWire(job, [...cuts, exceptions], written);
  }
  const commit = written.size > 0 ? commitPaths(root, [...written.keys()], commitMessage(job), job) : undefined;
  noteFinished(root);
  return { ...moved, commit };
}

/** Never throws: one repo's trouble must not stop the rest. */
export function moveRepo(job: MoveJob): Promise<Moved> {
  return asOnlyWriter(job.root, false, () => move(job)).catch((thrown: unknown) => ({
    skipped: true,
    cut: [],
    findings: thrownFindings(thrown),
  }));
}
