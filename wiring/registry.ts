// What this machine remembers: its default platform, its checkouts of remote platforms, and the repos it wired.
// Each fact is a file of its own, so that commands running at once never overwrite each other's.
import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import type { Machine } from '../core/machine.ts';
import type { RepoConfig } from '../core/repo-config.ts';
import { isUrl, urlIdentity } from '../core/source-address.ts';
import { exists, listFolder, readState, removeFile, writeJson } from '../host/files.ts';

interface Entry {
  version: 1;
  path: string;
}

export function shortKey(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

const registry = (machine: Machine, ...parts: string[]): string => join(machine.valoxHome, 'registry', ...parts);
const repoFile = (root: string, machine: Machine): string => registry(machine, 'repos', `${shortKey(root)}.json`);

export function checkoutFile(url: string, machine: Machine): string {
  return registry(machine, 'checkouts', `${shortKey(urlIdentity(url))}.json`);
}

function recall(file: string): string | undefined {
  const path = readState<Entry>(file)?.path;
  return typeof path === 'string' && exists(path) ? path : undefined;
}

function remember(file: string, path: string): void {
  if (readState<Entry>(file)?.path !== path) writeJson(file, { version: 1, path } satisfies Entry);
}

/** The user's platform. It may not exist yet. */
export function defaultPlatform(machine: Machine): string {
  return recall(registry(machine, 'default-platform.json')) ?? join(machine.valoxHome, 'platform');
}

/** Makes `folder` the user's platform unless they have one, and says whether it now is. */
export function rememberPlatform(folder: string, machine: Machine): boolean {
  if (!exists(defaultPlatform(machine))) remember(registry(machine, 'default-platform.json'), folder);
  return defaultPlatform(machine) === folder;
}

export function rememberCheckout(url: string, folder: string, machine: Machine): void {
  remember(checkoutFile(url, machine), folder);
}

/** A path as typed or recorded: `~` is the home folder, and a relative one starts at `base`. */
export function expandPath(path: string, base: string, machine: Machine): string {
  return /^~([/\\]|$)/.test(path) ? join(machine.home, path.slice(1)) : resolve(base, path);
}

/** The folder of a wired repo's platform, when this machine has one. */
export function localPlatformOf(
  root: string,
  { source }: Pick<RepoConfig, 'source'>,
  machine: Machine,
): string | undefined {
  const checkout = recall(checkoutFile(source, machine));
  // Merely looking at a Windows network share signs in to it, and .valox.json may be a stranger's.
  if (checkout || isUrl(source) || /^[/\\]{2}/.test(source)) return checkout;
  const folder = expandPath(source, root, machine);
  return exists(join(folder, '.git')) || exists(join(folder, 'HEAD')) ? folder : undefined;
}

export function rememberRepo(root: string, machine: Machine): void {
  remember(repoFile(root, machine), root);
}

export function forgetRepo(root: string, machine: Machine): void {
  removeFile(repoFile(root, machine));
}

export function rememberedRepos(machine: Machine): string[] {
  return listFolder(registry(machine, 'repos'))
    .flatMap(({ name }) => recall(registry(machine, 'repos', name)) ?? [])
    .sort();
}

/** Where the full Valox is, so that a repo's own copy can pass on the commands that it lacks. */
export function rememberInstallation(entry: string, machine: Machine): void {
  remember(registry(machine, 'installation.json'), entry);
}

export function rememberedInstallation(machine: Machine): string | undefined {
  return recall(registry(machine, 'installation.json'));
}
