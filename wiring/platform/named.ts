// The platform that this computer's repos already name, for a person who has no default yet.
import { dirname, join, sep } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { ValoxError } from '../../core/findings.ts';
import { quietly } from '../../core/quietly.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { isUrl, urlIdentity } from '../../core/repo/source-address.ts';
import { quoteArgument } from '../../core/text.ts';
import { exists, listFolder, realPath } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { readRepoConfig } from '../repo/config.ts';
import { findLocalPlatform, rememberedRepos } from './registry.ts';

interface NamedPlatform {
  repo: string;
  source: string;
  folder?: string;
}

/** One entry for each platform that the wired ones among `repos` name. */
export function platformsNamedBy(repos: readonly string[], computer: Computer): NamedPlatform[] {
  const named = new Map<string, NamedPlatform>();
  for (const repo of repos.filter((root) => exists(join(root, WIRED.config)))) {
    const config = quietly(() => readRepoConfig(repo));
    if (!config) continue;
    const local = findLocalPlatform(repo, config, computer);
    const folder = local && realPath(local);
    named.set(folder ?? urlIdentity(config.source), { repo, source: config.source, folder });
  }
  return [...named.values()];
}

export function useCommand({ source, folder }: NamedPlatform): string {
  return `valox use ${folder || isUrl(source) ? quoteArgument(folder ?? source) : 'PATH|URL'}`;
}

/**
 * The platform of the repos in, at or beside `places`, or that this computer has wired; undefined where there are none.
 * A repo may be a stranger's, so only a checkout that is here already is taken, and otherwise the person must choose.
 */
export function platformOfNeighbours(places: readonly string[], computer: Computer): string | undefined {
  const roots = places.map((place) => quietly(() => findGitFolder(place)?.workTree) ?? place);
  const beside = [...new Set([...roots, ...roots.map((root) => dirname(root))])].flatMap(
    (parent) => quietly(() => listFolder(parent).map(({ name }) => join(parent, name))) ?? [],
  );
  const [first, ...others] = platformsNamedBy([...roots, ...beside, ...rememberedRepos(computer)], computer);
  if (!first) return undefined;
  if (others.length === 0 && first.folder && !`${first.folder}${sep}`.startsWith(first.repo + sep)) return first.folder;
  const rest = others.map(({ repo, source }) => `, and ${repo} to ${source}`).slice(0, 3);
  throw new ValoxError(
    `You have no default platform, and ${first.repo} is wired to ${first.source}${rest.join('')}. No new one was started.`,
    `If it is yours, run \`${useCommand(first)}\`. Otherwise give --source, or start one with \`valox init DIR\`.`,
  );
}
