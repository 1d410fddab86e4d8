// Removes originals whose every word a wired repo now gets from its pin, so that nothing arrives twice.
import { dirname, join, posix } from 'node:path';
import { AGENT_NAMES } from '../../core/agents.ts';
import { error, hasErrors, messageOf, ValoxError, warning, type Finding } from '../../core/findings.ts';
import type { Machine } from '../../core/machine.ts';
import { WIRED } from '../../core/outputs.ts';
import type { Step } from '../../core/plan/step.ts';
import { quoteArgument } from '../../core/text.ts';
import {
  exists,
  linkStat,
  makeTemporaryFolder,
  readBytes,
  realPath,
  removeFolder,
  removeIfEmpty,
  rename,
} from '../../host/files.ts';
import { saveCopies } from '../../wiring/backup.ts';
import { openDisk } from '../../wiring/disk.ts';
import { checkParity } from '../../wiring/parity.ts';
import { readWiredRepo, type WiredRepo } from '../../wiring/state.ts';
import { syncRepo } from '../../wiring/sync.ts';
import { skillContent } from '../content.ts';
import { absolutePath } from './find.ts';
import { INSTALLED_SKILL, isToolSource } from './formats.ts';
import { rulesHolding } from './match.ts';
import type { Reading } from './read.ts';

export interface Removal {
  repo: string;
  removed: string[];
  savedCopies: string[];
  findings: Finding[];
}

/** Documents that a rule file merely pointed to, and skills that no agent loads from where they are, stay. */
function isRemovable({ original, converted, skill, skipped, targets }: Reading, byPath: Map<string, Reading>): boolean {
  // A file reached through a linked folder may be serving other repos.
  if (realPath(dirname(absolutePath(original))) !== dirname(absolutePath(original))) return false;
  if (skill) return INSTALLED_SKILL.test(original.path);
  if (skipped === 'link') return targets.some((target) => byPath.get(target.path)?.converted);
  if (original.format.id === 'plain' && !original.named) return false;
  return (
    converted !== undefined ||
    skipped === 'generated' ||
    (skipped === 'pointer' && targets.some((target) => byPath.get(target.path)?.skipped !== 'own-output'))
  );
}

function isDelivered(reading: Reading, byPath: Map<string, Reading>, { sources }: WiredRepo): boolean {
  const needed = new Set([reading]);
  for (const { targets, original } of needed) {
    // What a tool generated was set aside in favour of that tool's sources.
    const tools = isToolSource(original.format)
      ? []
      : [...byPath.values()].filter((each) => isToolSource(each.original.format));
    for (const next of [...tools, ...targets.flatMap(({ path }) => byPath.get(path) ?? [])]) needed.add(next);
  }
  return [...needed].every(({ converted, skill, skipped }) => {
    if (converted) return rulesHolding(converted.rule, sources.rules).length > 0;
    return skill
      ? sources.skills.some((each) => skillContent(each).text === skillContent(skill).text)
      : skipped !== undefined;
  });
}

function pathsOf({ original, skill }: Reading): string[] {
  return [original.path, ...(skill?.sideFiles ?? []).map(({ path }) => posix.join(posix.dirname(original.path), path))];
}

/** Sets the files aside, lets `sync` choose the layout that now fits, and puts them back if it cannot. */
async function removeAndSync(
  repo: string,
  paths: readonly string[],
  machine: Machine,
): Promise<Pick<Removal, 'savedCopies' | 'findings'>> {
  const steps = paths.map((path): Step => ({
    path,
    drift: 'foreign',
    subject: 'file',
    before: readBytes(join(repo, path)),
  }));
  const savedCopies = saveCopies(repo, steps, machine);
  const aside = makeTemporaryFolder(join(repo, WIRED.folder, 'removed-'));
  const moved: string[] = [];
  try {
    for (const path of paths) {
      rename(join(repo, path), join(aside, String(moved.length)));
      moved.push(path);
    }
    const { findings } = await syncRepo(repo, { machine });
    for (const path of paths)
      for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder))
        removeIfEmpty(join(repo, folder));
    return { savedCopies, findings };
  } catch (thrown) {
    moved.forEach((path, index) => rename(join(aside, String(index)), join(repo, path)));
    throw thrown;
  } finally {
    removeFolder(aside);
  }
}

async function removeFrom(
  repo: string,
  readings: readonly Reading[],
  machine: Machine,
  dryRun: boolean,
): Promise<Removal> {
  const byPath = new Map(readings.map((reading) => [reading.original.path, reading]));
  const candidates = readings.filter((reading) => isRemovable(reading, byPath));
  const result: Removal = { repo, removed: [], savedCopies: [], findings: [] };
  const keep = (path: string, reason: string, fix: string): Removal => {
    result.findings.push(warning('original-kept', `Not removed: ${reason}.`, { path, fix }));
    return result;
  };
  const there = quoteArgument(repo);
  const again = 'then run this import again.';
  if (candidates.length === 0) return result;
  if (!exists(join(repo, WIRED.config)))
    return keep(
      repo,
      'the repo is not wired, so its originals are all it has',
      `Commit the platform, run \`valox install ${there}\`, ${again}`,
    );
  if (hasErrors(checkParity(openDisk(repo), machine).findings))
    return keep(
      repo,
      'the repo fails its parity check, so its rules may not arrive',
      `Mend what \`valox check -C ${there}\` reports, ${again}`,
    );

  const wired = readWiredRepo(repo);
  for (const reading of candidates) {
    const { reader } = reading.original.format;
    const path = absolutePath(reading.original);
    if (!isDelivered(reading, byPath, wired))
      keep(
        path,
        "the repo's pin does not deliver all of it yet",
        `Commit the platform, run \`valox update -C ${there}\`, ${again}`,
      );
    else if (reader && !wired.config.agents.includes(reader))
      keep(
        path,
        `${AGENT_NAMES[reader]} reads it, and the repo is not wired for it`,
        `Run \`valox install ${there} --agents ${[...wired.config.agents, reader].join()}\`, ${again}`,
      );
    else result.removed.push(...pathsOf(reading));
  }
  // A file that stays must not be left pointing at one that went.
  const stillNeeded = new Set(
    readings
      .filter(({ original }) => !result.removed.includes(original.path))
      .flatMap(({ targets }) => targets.map(({ path }) => path)),
  );
  result.removed = result.removed.filter((path) => !stillNeeded.has(path) && linkStat(join(repo, path)));
  if (dryRun || result.removed.length === 0) return result;
  const { savedCopies, findings } = await removeAndSync(repo, result.removed, machine);
  return { ...result, savedCopies, findings: [...result.findings, ...findings] };
}

/** One repo that cannot be changed does not stop the others. */
export async function removeOriginals(
  readings: readonly Reading[],
  machine: Machine,
  dryRun: boolean,
): Promise<Removal[]> {
  const removals: Removal[] = [];
  for (const repo of new Set(readings.map(({ original }) => original.repo))) {
    try {
      removals.push(
        await removeFrom(
          repo,
          readings.filter(({ original }) => original.repo === repo),
          machine,
          dryRun,
        ),
      );
    } catch (thrown) {
      const causes = thrown instanceof ValoxError ? thrown.findings : [];
      const failure = error('original-kept', `Nothing was removed. ${messageOf(thrown)}`, { path: repo });
      removals.push({ repo, removed: [], savedCopies: [], findings: [...causes, failure] });
    }
  }
  return removals;
}
