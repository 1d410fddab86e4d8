// Removes originals whose every word a wired repo now gets from its pin, so that nothing arrives twice.
import { join } from 'node:path';
import { AGENT_NAMES } from '../../core/agents.ts';
import { error, hasErrors, errorMessage, ValoxError, warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import type { Step } from '../../core/plan/step.ts';
import { quoteArgument } from '../../core/text.ts';
import { exists, isFolder, linkStat, readBytes } from '../../host/files.ts';
import { git, tryGit } from '../../host/git/run.ts';
import { applyChanges, atomically } from '../../host/transaction/index.ts';
import { linkWithinSkill } from '../../renderers/guest/originals.ts';
import type { FoundServer } from '../../renderers/mcp/read.ts';
import { isCuredByRemoval } from '../../renderers/index.ts';
import { saveCopies } from '../../wiring/repo/backup.ts';
import { openDisk } from '../../wiring/repo/disk.ts';
import { MOVED_OUT, withMovedOut } from '../../wiring/repo/moved-out.ts';
import { checkParity } from '../../wiring/repo/parity.ts';
import { readManifest, readWiredRepo } from '../../wiring/repo/state.ts';
import { syncAsWriter } from '../../wiring/repo/sync.ts';
import { asOnlyWriter, interruptedRoot, repoScope } from '../../wiring/transaction.ts';
import { absolutePath, reposAround } from './find.ts';
import type { ImportPlan } from './index.ts';
import { isNew } from './plan.ts';
import type { Reading } from './read.ts';
import {
  adoptedSkillFiles,
  adoptedSkillLinks,
  deliveredRules,
  deliveredServers,
  isDelivered,
  isRemovable,
  originalPaths,
} from './removable.ts';
import { withoutServer } from './servers.ts';

export interface Removal {
  repo: string;
  removed: string[];
  /** The MCP servers that were taken out of files that stay. */
  servers: FoundServer[];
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
  { removed: paths, servers }: Removal,
  computer: Computer,
): Pick<Removal, 'savedCopies' | 'findings'> {
  const edited = new Map<string, Uint8Array>();
  for (const server of servers)
    edited.set(
      server.path,
      withoutServer(edited.get(server.path) ?? readBytes(join(repo, server.path)) ?? Buffer.alloc(0), server),
    );
  const steps = [...paths, ...edited.keys()].map((path): Step => ({
    path,
    drift: 'foreign',
    subject: 'file',
    before: isFolder(join(repo, path)) ? undefined : readBytes(join(repo, path)),
  }));
  const savedCopies = saveCopies(repo, steps, computer);
  const scope = repoScope(repo);
  const { findings } = atomically(scope, () => {
    applyChanges(scope, [
      ...steps.map(({ path }) => ({ path: join(repo, path), content: edited.get(path), tidyBelow: repo })),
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
  const result: Removal = { repo, removed: [], servers: [], savedCopies: [], findings: [] };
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
      `Import them without --remove-originals, commit the platform, run \`valox install ${there}\`, ${again}`,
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
  result.removed.push(...adopted, ...adoptedSkillLinks(readings, disk, wired.sources));
  const isInPlatform = ({ original }: Reading): boolean =>
    !plan.entries.some((entry) => entry.original === original && isNew(entry));
  for (const reading of candidates) {
    const { reader } = reading.original.format;
    const path = absolutePath(reading.original);
    const servers = deliveredServers(reading, wired);
    result.servers.push(...servers);
    if (reading.servers && servers.length === reading.servers.length) continue;
    const isUnwired = reader && !wired.config.agents.includes(reader);
    if (!isInPlatform(reading) && !isDelivered(reading, byPath, delivered, wired.config.agents))
      leaveInPlace(
        path,
        'the platform does not hold all of it',
        'Import it without --remove-originals, or delete it yourself if you left that part out on purpose.',
      );
    else if (reading.servers ? !isUnwired : !isDelivered(reading, byPath, delivered, wired.config.agents))
      leaveInPlace(
        path,
        "the repo's pin does not deliver all of it yet",
        `Commit the platform, run \`valox update -C ${there}\`, ${again}`,
      );
    else if (isUnwired)
      leaveInPlace(
        path,
        `${AGENT_NAMES[reader]} reads it, and the repo is not wired for it`,
        `Run \`valox install ${there} --agents ${[...wired.config.agents, reader].join()}\`, ${again}`,
      );
    else result.removed.push(...originalPaths(reading).map((each) => linkWithinSkill(disk, each) ?? each));
  }
  // A file that stays must not be left pointing at one that went.
  const stillNeeded = new Set(
    readings
      .filter(({ original }) => !result.removed.includes(original.path))
      .flatMap(({ targets }) => targets.map(({ path }) => path)),
  );
  for (const path of readings.flatMap(({ imported = [] }) => imported)) stillNeeded.add(path);
  result.removed = [...new Set(result.removed)].filter((path) => !stillNeeded.has(path) && linkStat(join(repo, path)));
  if (dryRun || result.removed.length + result.servers.length === 0) return result;
  const { savedCopies, findings } = removeAndSync(repo, result, computer);
  return { ...result, savedCopies, findings: [...result.findings, ...findings] };
}

/** Gives back what a killed run had half removed, so that the originals are read whole. */
export async function undoKilledRemovals(paths: readonly string[]): Promise<void> {
  for (const repo of paths.flatMap(reposAround).filter(interruptedRoot)) await asOnlyWriter(repo, false, () => {});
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
      removals.push({ repo, removed: [], servers: [], savedCopies: [], findings: [...causes, failure] });
    }
  }
  return removals;
}
