// Carries out an adoption. The platform comes first, so a run that is killed leaves repos that the next one can match to it.
import type { Computer } from '../../../core/computer.ts';
import type { Finding } from '../../../core/findings.ts';
import { count } from '../../../core/text.ts';
import { runInParallel } from '../../../host/process/threads.ts';
import type { CommitOptions } from '../../../wiring/fleet/commit.ts';
import { FLEET_WORKER } from '../../../wiring/fleet/run.ts';
import { rememberPlatform } from '../../../wiring/platform/registry.ts';
import { targetAt } from '../../../wiring/platform/source.ts';
import type { AdoptionPlan } from '../plan/index.ts';
import { needsMoving, type ProjectPlan } from '../plan/project.ts';
import type { Platform } from '../platform.ts';
import type { Skipped } from '../repos.ts';
import { cutsFor } from './cut.ts';
import { commitPlatform } from './platform.ts';
import { keepNeededFiles } from './promise.ts';
import { moveRepo, type Moved, type MoveJob } from './repo.ts';

export interface Applied {
  platformCommit?: string;
  /** Present when the platform's remote lacks the commit that the repos now pin. */
  unpushed?: Finding;
  moved: Map<ProjectPlan, Moved>;
  skipped: Skipped[];
}

interface ApplyOptions extends CommitOptions {
  computer: Computer;
  onProgress?: (done: number) => void;
}

export async function applyAdoption(
  { folder, tree }: Platform,
  plan: AdoptionPlan,
  options: ApplyOptions,
): Promise<Applied> {
  const { computer, branch, onProgress } = options;
  const moving = plan.projects.filter(needsMoving);
  const applied: Applied = { moved: new Map(), skipped: [] };
  if (moving.length === 0) return applied;

  const added = plan.placements.flatMap(({ change, source }) =>
    change && source ? `- ${source.fullPath} ${change}` : [],
  );
  const message = [`Adopt ${count(moving.length, 'repo')}`, '', ...added].join('\n');
  applied.platformCommit = await commitPlatform(folder, { before: tree, after: plan.tree }, message);
  rememberPlatform(folder, computer);
  const head = await targetAt(folder, 'HEAD', folder, computer);
  applied.unpushed = head.findings.find(({ code }) => code === 'platform-unpushed');
  const target = { ...head, follow: undefined, findings: [] };
  const jobs = moving.map(({ survey: { root, project, config, agents, disk }, taken }): MoveJob => {
    const cuts = keepNeededFiles(disk, agents, cutsFor(disk, taken)).map((cut) => ({
      ...cut,
      before: disk.read(cut.path),
    }));
    return { root, project, config, agents, cuts, target, branch, computer: { ...computer, env: { ...computer.env } } };
  });
  let done = 0;
  const results = await runInParallel(jobs, {
    script: FLEET_WORKER,
    work: moveRepo,
    onResult: () => onProgress?.(++done),
  });
  moving.forEach((project, at) => {
    const result = results[at] as Moved;
    if (result.skipped) applied.skipped.push({ root: project.survey.root, findings: result.findings });
    else applied.moved.set(project, result);
  });
  return applied;
}
