import { dirname, join } from 'node:path';
import { ValoxError, warning, type Finding } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import type { Step } from '../core/plan/step.ts';
import { readState, readText, realPath, removeFile, removeIfEmpty, writeFile, writeJson } from '../host/files.ts';
import { isPlainJson } from '../renderers/settings.ts';
import { buildMarketplace, type Build, type BuildRequest } from './build.ts';
import { readVersioned, removeMarketplace, writeMarketplace } from './folder.ts';
import { NAME } from './plugin.ts';
import { claudeFiles, planRegistration, planRemoval, rivalMarketplace, type Registration } from './registration.ts';

interface Installation {
  version: number;
  /** The platform that was named with --source, which later installs keep to. */
  source?: string;
  registration: Registration;
}

interface Change {
  folder: string;
  /** Claude Code's files that were edited. */
  edited: string[];
  changed: boolean;
}

const installedFolder = (computer: Computer): string => join(computer.valoxHome, 'marketplace');
const installationFile = (computer: Computer): string => join(computer.valoxHome, 'marketplace.json');

function take(steps: readonly Step[]): void {
  for (const { path, after } of steps) {
    // Settings are often a link into a dotfiles repo, which must stay a link.
    if (after) writeFile(realPath(path) ?? path, after);
    else removeFile(path);
  }
  for (const { path } of steps.toReversed()) removeIfEmpty(dirname(path));
}

function settingsWarnings(computer: Computer): Finding[] {
  const path = claudeFiles(computer).settings;
  if (readState<{ disableAllHooks?: unknown }>(path)?.disableAllHooks === true) {
    const message = '"disableAllHooks" is on, so the plugin\'s guards will not run.';
    return [warning('hooks-disabled', message, { path, fix: 'Remove "disableAllHooks".' })];
  }
  if (isPlainJson(readText(path))) return [];
  const message = 'Claude Code reads only plain JSON here, so it ignores this file and will not load the plugin.';
  return [warning('hooks-not-loaded', message, { path, fix: 'Remove the comments and trailing commas.' })];
}

export async function installPlugin(
  request: BuildRequest,
  options: { force: boolean; dryRun: boolean },
): Promise<Change & { build: Build; findings: Finding[] }> {
  const { computer } = request;
  const folder = installedFolder(computer);
  const last = readVersioned<Installation>(installationFile(computer));
  const rival = rivalMarketplace(computer, folder);
  if (rival && !options.force) {
    throw new ValoxError(
      `Claude Code already has a marketplace named "${NAME}", from ${rival}.`,
      'Replace it with `valox marketplace install --force`.',
    );
  }
  const named = request.source ?? last.source;
  const build = await buildMarketplace({ ...request, source: named });
  const { steps, registration } = planRegistration(computer, folder, build.version, last.registration ?? {});
  const written = writeMarketplace(folder, build.files, options.dryRun);
  if (!options.dryRun) {
    const source = named && build.from?.source;
    const installation: Installation = { version: 1, source, registration: { ...last.registration, ...registration } };
    writeJson(installationFile(computer), installation);
    take(steps);
  }
  const findings = [...build.findings, ...settingsWarnings(computer)];
  return { build, findings, folder, edited: steps.map(({ path }) => path), changed: written + steps.length > 0 };
}

export function uninstallPlugin(computer: Computer, dryRun: boolean): Change {
  const folder = installedFolder(computer);
  const steps = planRemoval(
    computer,
    folder,
    readVersioned<Installation>(installationFile(computer)).registration ?? {},
  );
  if (!dryRun) take(steps);
  const removed = removeMarketplace(folder, dryRun);
  if (!dryRun) removeFile(installationFile(computer));
  return { folder, edited: steps.map(({ path }) => path), changed: removed || steps.length > 0 };
}
