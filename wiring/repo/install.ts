import { basename, dirname, join } from 'node:path';
import { DEFAULT_AGENTS, type AgentId } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { WIRED, type CiHost } from '../../core/repo/outputs.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import { FULL_ID } from '../../core/snapshot/objects.ts';
import { urlIdentity } from '../../core/repo/source-address.ts';
import { foldName, nameProblem } from '../../core/sources/names.ts';
import { quoteArgument } from '../../core/text.ts';
import { exists, isFolder, realPath } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { tryGit } from '../../host/git/run.ts';
import type { WriteOptions } from './converge.ts';
import { pinRepo, requireProjectAt, type Pinned } from '../platform/pin.ts';
import type { PinTarget } from '../platform/ref.ts';
import { recordedTarget, targetAt } from '../platform/source.ts';
import { readPlatform, type PlatformReader } from '../platform/read.ts';
import { readRepoConfig } from './config.ts';
import { asOnlyWriter } from '../transaction.ts';

interface InstallOptions extends WriteOptions {
  project?: string;
  agents?: readonly AgentId[];
  ref?: string;
  ci?: CiHost;
  private?: boolean;
}

export interface Installed extends Pinned {
  /** The platform has moved on, and the repo stayed at its pin. */
  pinKept: boolean;
}

/** The root of the git repo at `folder`. Only when `mayClimb` is it allowed to lie above it. */
export function rootToWire(folder: string, mayClimb: boolean, computer: Computer): string {
  const real = realPath(folder);
  if (!real || !isFolder(real)) throw new ValoxError(`${folder} is not a folder.`, 'Name the folder of a git repo.');
  const root = findGitFolder(real)?.workTree;
  if (!root) throw new ValoxError(`${real} is not a git repo.`, `Run \`git init ${quoteArgument(real)}\` first.`);
  if (root === realPath(computer.home)) {
    throw new ValoxError(
      `${root} is your home folder, where the agents keep your personal settings.`,
      'Wire a project instead. Rules for yourself go in the machine layer.',
    );
  }
  if (root === real || mayClimb) return root;
  throw new ValoxError(
    `${real} is inside the repo ${root}, and agents read hooks only at a repo's root.`,
    `Run \`valox install ${quoteArgument(root)}\`, and scope this folder's rules with globs.`,
  );
}

/** The repo's name: that of its folder (the main one, for a worktree), or of its remote where the platform knows that one. */
export function defaultProject(root: string, projects: readonly string[]): string {
  const common = findGitFolder(root)?.common ?? '';
  const folderName = basename(basename(common) === '.git' ? dirname(common) : root);
  const known = (name: string): string | undefined =>
    projects.find((each) => each === name) ?? projects.find((each) => foldName(each) === foldName(name));
  const remoteName = (): string =>
    urlIdentity(tryGit(root, ['config', 'remote.origin.url']) ?? '').replace(/.*[/\\]/, '');
  const tidied = folderName.replace(/[^\p{L}\p{M}\p{N}_ .+-]+/gu, '-').replace(/^[ .+-]+|[ .-]+$/g, '');
  return (
    known(folderName) ??
    known(remoteName()) ??
    (!nameProblem(folderName) ? folderName : nameProblem(tidied) ? 'project' : tidied)
  );
}

function existingConfig(root: string): RepoConfig | undefined {
  return exists(join(root, WIRED.config)) ? readRepoConfig(root) : undefined;
}

/** Wires a repo to a platform that is already at hand. A repo wired to it before keeps its pin, so installing twice changes nothing. */
export function installFrom(
  root: string,
  tip: PinTarget,
  platform: PlatformReader,
  options: InstallOptions,
): Promise<Installed> {
  return asOnlyWriter(root, options.dryRun === true, () => {
    const existing = existingConfig(root);
    const samePlatform =
      existing !== undefined && FULL_ID.test(existing.commit) && platform.projectsAt(existing.commit) !== undefined;
    const keepPin =
      samePlatform && options.ref === undefined && (options.project ?? existing.project) === existing.project;
    const target = keepPin ? { ...tip, commit: existing.commit, follow: existing.ref, tag: undefined } : tip;
    if (options.project !== undefined && options.project !== existing?.project)
      requireProjectAt(platform, target.commit, options.project);
    const config = {
      $schema: existing?.$schema,
      project:
        options.project ??
        existing?.project ??
        defaultProject(root, [...(platform.projectsAt(target.commit)?.keys() ?? [])]),
      agents: [...(options.agents ?? existing?.agents ?? DEFAULT_AGENTS)],
      ci: options.ci ?? existing?.ci,
      private: options.private || existing?.private,
    };
    return {
      ...pinRepo({ ...options, root, command: 'install', config, target, platform }),
      pinKept: target.commit !== tip.commit,
    };
  });
}

/** Wires the repo at `root`. `source` may be left out where it is wired already; a relative one starts at `base`. */
export async function installRepo(
  request: InstallOptions & { root: string; source?: string; base?: string },
): Promise<Installed> {
  const { root, source, computer, ref } = request;
  const recorded = (): Promise<PinTarget> => {
    const config = readRepoConfig(root);
    return recordedTarget(config.source, ref ?? config.ref, root, computer);
  };
  const tip = await (source === undefined ? recorded() : targetAt(source, ref, request.base ?? root, computer));
  return installFrom(root, tip, readPlatform(tip.folder), request);
}
