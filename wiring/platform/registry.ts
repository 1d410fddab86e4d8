// What this machine remembers: its default platform, its checkouts of remote platforms, and the repos it wired.
// Each fact is a file of its own, so that commands running at once never overwrite each other's.
import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import { quietly } from '../../core/quietly.ts';
import type { Computer } from '../../core/computer.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import { isUrl, urlIdentity } from '../../core/repo/source-address.ts';
import { exists, listFolder, readState, removeFile, writeJson } from '../../host/files.ts';

interface Entry {
  version: 1;
  path: string;
}

export function shortKey(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

const registry = (computer: Computer, ...parts: string[]): string => join(computer.valoxHome, 'registry', ...parts);
const repoFile = (root: string, computer: Computer): string => registry(computer, 'repos', `${shortKey(root)}.json`);

export function checkoutFile(url: string, computer: Computer): string {
  return registry(computer, 'checkouts', `${shortKey(urlIdentity(url))}.json`);
}

function recall(file: string): string | undefined {
  const path = readState<Entry>(file)?.path;
  return typeof path === 'string' && exists(path) ? path : undefined;
}

/** The repo is wired by now, and a home that cannot be written is no reason to fail; the doctor reports it. */
function remember(file: string, path: string): void {
  if (readState<Entry>(file)?.path !== path) quietly(() => writeJson(file, { version: 1, path } satisfies Entry));
}

/** The user's platform. It may not exist yet. */
export function defaultPlatform(computer: Computer): string {
  return recall(registry(computer, 'default-platform.json')) ?? join(computer.valoxHome, 'platform');
}

export function setDefaultPlatform(path: string, computer: Computer): void {
  writeJson(registry(computer, 'default-platform.json'), { version: 1, path } satisfies Entry);
}

/** Makes `folder` the user's platform unless they have one, and says whether it now is. */
export function rememberPlatform(folder: string, computer: Computer): boolean {
  if (!exists(defaultPlatform(computer))) remember(registry(computer, 'default-platform.json'), folder);
  return defaultPlatform(computer) === folder;
}

export function rememberCheckout(url: string, folder: string, computer: Computer): void {
  remember(checkoutFile(url, computer), folder);
}

/** A path as typed or recorded: `~` is the home folder, and a relative one starts at `base`. */
export function expandPath(path: string, base: string, computer: Computer): string {
  return /^~([/\\]|$)/.test(path) ? join(computer.home, path.slice(1)) : resolve(base, path);
}

/** The folder of a wired repo's platform, when this machine has one. */
export function findLocalPlatform(
  root: string,
  { source }: Pick<RepoConfig, 'source'>,
  computer: Computer,
): string | undefined {
  const checkout = recall(checkoutFile(source, computer));
  // Merely looking at a Windows network share signs in to it, and .valox.json may be a stranger's.
  if (checkout || isUrl(source) || /^[/\\]{2}/.test(source)) return checkout;
  const folder = expandPath(source, root, computer);
  return exists(join(folder, '.git')) || exists(join(folder, 'HEAD')) ? folder : undefined;
}

export function rememberRepo(root: string, computer: Computer): void {
  remember(repoFile(root, computer), root);
}

export function forgetRepo(root: string, computer: Computer): void {
  removeFile(repoFile(root, computer));
}

export function rememberedRepos(computer: Computer): string[] {
  return listFolder(registry(computer, 'repos'))
    .flatMap(({ name }) => recall(registry(computer, 'repos', name)) ?? [])
    .sort();
}

/** Where the full Valox is, so that a repo's own copy can pass on the commands that it lacks. */
export function rememberInstallation(entry: string, computer: Computer): void {
  remember(registry(computer, 'installation.json'), entry);
}

export function rememberedInstallation(computer: Computer): string | undefined {
  return recall(registry(computer, 'installation.json'));
}
