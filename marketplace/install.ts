import { dirname, join } from 'node:path';
import { ValoxError, warning, type Finding } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import { formatJson } from '../core/formats/json.ts';
import type { Step } from '../core/plan/step.ts';
import { readState, readText, realPath } from '../host/files.ts';
import { applyChanges, asWriter, computerScope, type FileChange } from '../host/transaction/index.ts';
import { isPlainJson } from '../renderers/reading/settings.ts';
import { buildMarketplace, type Build, type BuildRequest } from './build.ts';
import { marketplaceChanges, marketplaceRemoval, readVersioned } from './folder.ts';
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

function settingsChange({ path, after }: Step): FileChange {
  // Settings are often a link into a dotfiles repo, which must stay a link.
  if (after) return { path: realPath(path) ?? path, content: after };
  return { path, tidyBelow: dirname(dirname(path)) };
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

type Options = { force: boolean; dryRun: boolean };
type Installed = Change & { build: Build; findings: Finding[] };

async function install(request: BuildRequest, options: Options): Promise<Installed> {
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
  const files = marketplaceChanges(folder, build.files);
  const source = named && build.from?.source;
  const installation: Installation = { version: 1, source, registration: { ...last.registration, ...registration } };
  const record = { path: installationFile(computer), content: formatJson(installation) };
  if (!options.dryRun) applyChanges(computerScope(computer), [...files, record, ...steps.map(settingsChange)]);
  const findings = [...build.findings, ...settingsWarnings(computer)];
  return { build, findings, folder, edited: steps.map(({ path }) => path), changed: files.length + steps.length > 0 };
}

function uninstall(computer: Computer, dryRun: boolean): Change {
  const folder = installedFolder(computer);
  const steps = planRemoval(
    computer,
    folder,
    readVersioned<Installation>(installationFile(computer)).registration ?? {},
  );
  const files = marketplaceRemoval(folder);
  const record = { path: installationFile(computer) };
  if (!dryRun) applyChanges(computerScope(computer), [...steps.map(settingsChange), ...files, record]);
  return { folder, edited: steps.map(({ path }) => path), changed: files.length + steps.length > 0 };
}

export function installPlugin(request: BuildRequest, options: Options): Promise<Installed> {
  return asWriter(computerScope(request.computer), options.dryRun, () => install(request, options));
}

export function uninstallPlugin(computer: Computer, dryRun: boolean): Promise<Change> {
  return asWriter(computerScope(computer), dryRun, () => uninstall(computer, dryRun));
}
