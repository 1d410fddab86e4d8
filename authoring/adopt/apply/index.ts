// Carries out an adoption. The platform comes first, so a run that is killed leaves repos that the next one can match to it.
import type { Computer } from '../../../core/computer.ts';
import { count } from '../../../core/text.ts';
import type { CommitOptions } from '../../../wiring/fleet/commit.ts';
import { thrownFindings } from '../../../wiring/fleet/jobs.ts';
import { readPlatform } from '../../../wiring/platform/read.ts';
import { rememberPlatform } from '../../../wiring/platform/registry.ts';
import { targetAt } from '../../../wiring/platform/source.ts';
import type { AdoptionPlan } from '../plan/index.ts';
import type { ProjectPlan } from '../plan/project.ts';
import type { Platform } from '../platform.ts';
import type { Skipped } from '../repos.ts';
import { commitPlatform } from './platform.ts';
import { moveRepo, needsMoving, type Moved } from './repo.ts';

export interface Applied {
  platformCommit?: string;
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
  const target = { ...(await targetAt(folder, 'HEAD', folder, computer)), follow: undefined, findings: [] };
  const platform = readPlatform(target.folder);
  for (const project of moving) {
    try {
      applied.moved.set(project, await moveRepo(project, { target, platform, computer, branch }));
    } catch (thrown) {
      applied.skipped.push({ root: project.survey.root, findings: thrownFindings(thrown) });
    }
    onProgress?.(applied.moved.size + applied.skipped.length);
    // Lets a live view draw.
    await new Promise(setImmediate);
  }
  return applied;
}
