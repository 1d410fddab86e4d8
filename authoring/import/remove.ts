// Removes originals whose every word a wired repo now gets from its pin, so that nothing arrives twice.
import { join } from 'node:path';
import { AGENT_NAMES } from '../../core/agents.ts';
import { error, hasErrors, errorMessage, ValoxError, warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import type { Step } from '../../core/plan/step.ts';
import { quoteArgument } from '../../core/text.ts';
import { exists, linkStat, readBytes } from '../../host/files.ts';
import { git, tryGit } from '../../host/git/run.ts';
import { applyChanges, atomically } from '../../host/transaction/index.ts';
import { isCuredByRemoval } from '../../renderers/index.ts';
import { saveCopies } from '../../wiring/repo/backup.ts';
import { openDisk } from '../../wiring/repo/disk.ts';
import { MOVED_OUT, withMovedOut } from '../../wiring/repo/moved-out.ts';
import { checkParity } from '../../wiring/repo/parity.ts';
import { readManifest, readWiredRepo } from '../../wiring/repo/state.ts';
import { syncAsWriter } from '../../wiring/repo/sync.ts';
import { asOnlyWriter, repoScope } from '../../wiring/transaction.ts';
import { absolutePath } from './find.ts';
import type { ImportPlan } from './index.ts';
import { adoptedSkillFiles, deliveredRules, isDelivered, isRemovable, originalPaths } from './removable.ts';

export interface Removal {
  repo: string;
  removed: string[];
  savedCopies: string[];
  findings: Finding[];
}

/** Without links, git goes on taking a path for one, and would commit Valox's text there as a link's target. */
function forgetStubs(repo: string, paths: readonly string[]): void {
  const rewritten = paths.filter((path) => exists(join(repo, path)));
  for (const path of rewritten)
    if (tryGit(repo, ['--literal-pathspecs', 'ls-files', '--stage', '--', path])?.startsWith('120000'))
      git(repo, ['update-index', '--force-remove', '--', path]);
}

/** Removes the files and lets `sync` choose the layout that now fits: both, or neither. */
function removeAndSync(
  repo: string,
  paths: readonly string[],
  computer: Computer,
): Pick<Removal, 'savedCopies' | 'findings'> {
  const steps = paths.map((path): Step => ({
    path,
    drift: 'foreign',
    subject: 'file',
    before: readBytes(join(repo, path)),
  }));
  const savedCopies = saveCopies(repo, steps, computer);
  const scope = repoScope(repo);
  const { findings } = atomically(scope, () => {
    applyChanges(scope, [
      ...paths.map((path) => ({ path: join(repo, path), tidyBelow: repo })),
      { path: join(repo, MOVED_OUT), content: withMovedOut(openDisk(repo), paths) },
    ]);
    return syncAsWriter(repo, { computer });
  });
  forgetStubs(repo, paths);
  return { savedCopies, findings };
}

function removeFrom(repo: string, plan: ImportPlan, computer: Computer, dryRun: boolean): Removal {
  const readings = plan.readings.filter(({ original }) => original.repo === repo);
  const byPath = new Map(readings.map((reading) => [reading.original.path, reading]));
  const candidates = readings.filter((reading) => isRemovable(reading, byPath));
  const result: Removal = { repo, removed: [], savedCopies: [], findings: [] };
  const leaveInPlace = (path: string, reason: string, fix: string): Removal => {
    result.findings.push(warning('original-kept', `Not removed: ${reason}.`, { path, fix }));
    return result;
  };
  const there = quoteArgument(repo);
  const again = 'then run this import again.';
  const adopted = adoptedSkillFiles(readings, readManifest(openDisk(repo)).value);
  if (candidates.length + adopted.length === 0) return result;
  if (!exists(join(repo, WIRED.config)))
    return leaveInPlace(
      repo,
      'the repo is not wired, so its originals are all it has',
      `Commit the platform, run \`valox install ${there}\`, ${again}`,
    );
  const disk = openDisk(repo);
  if (hasErrors(checkParity(disk, computer).findings.filter((finding) => !isCuredByRemoval(disk, finding))))
    return leaveInPlace(
      repo,
      'the repo fails its parity check, so its rules may not arrive',
      `Mend what \`valox check -C ${there}\` reports, ${again}`,
    );

  const wired = readWiredRepo(repo);
  const delivered = { ...wired.sources, rules: deliveredRules(wired, plan.entries) };
  result.removed.push(...adopted);
  for (const reading of candidates) {
    const { reader } = reading.original.format;
    const path = absolutePath(reading.original);
    if (!isDelivered(reading, byPath, delivered))
      leaveInPlace(
        path,
        "the repo's pin does not deliver all of it yet",
        `Commit the platform, run \`valox update -C ${there}\`, ${again}`,
      );
    else if (reader && !wired.config.agents.includes(reader))
      leaveInPlace(
        path,
        `${AGENT_NAMES[reader]} reads it, and the repo is not wired for it`,
        `Run \`valox install ${there} --agents ${[...wired.config.agents, reader].join()}\`, ${again}`,
      );
    else result.removed.push(...originalPaths(reading));
  }
  // A file that stays must not be left pointing at one that went.
  const stillNeeded = new Set(
    readings
      .filter(({ original }) => !result.removed.includes(original.path))
      .flatMap(({ targets }) => targets.map(({ path }) => path)),
  );
  result.removed = result.removed.filter((path) => !stillNeeded.has(path) && linkStat(join(repo, path)));
  if (dryRun || result.removed.length === 0) return result;
  const { savedCopies, findings } = removeAndSync(repo, result.removed, computer);
  return { ...result, savedCopies, findings: [...result.findings, ...findings] };
}

/** One repo that cannot be changed does not stop the others. */
export async function removeOriginals(plan: ImportPlan, computer: Computer, dryRun: boolean): Promise<Removal[]> {
  const removals: Removal[] = [];
  for (const repo of new Set(plan.readings.map(({ original }) => original.repo))) {
    try {
      const leavesAlone = dryRun || !exists(join(repo, WIRED.config));
      removals.push(await asOnlyWriter(repo, leavesAlone, () => removeFrom(repo, plan, computer, dryRun)));
    } catch (thrown) {
      const causes = thrown instanceof ValoxError ? thrown.findings : [];
      const failure = error('original-kept', `Nothing was removed. ${errorMessage(thrown)}`, { path: repo });
      removals.push({ repo, removed: [], savedCopies: [], findings: [...causes, failure] });
    }
  }
  return removals;
}
