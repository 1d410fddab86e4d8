import { posix } from 'node:path';
import { isInsideRepo } from '../../core/repo/paths.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { toBuffer } from '../../core/text.ts';

const MAX_LINKS = 8;
const LINKED_NAMES = /^[\w./-]{0,200}(?<![^/])((AGENTS|CLAUDE|GEMINI)\.md|(?<=\/)skills\/?)$/;

/** The path once links are followed, even where the file does not exist yet. A link out of the repo is left alone. */
export function realPathIn(repo: RepoView, path: string, hops: number = 0): string {
  const folder = posix.dirname(path);
  const here = folder === '.' ? path : `${realPathIn(repo, folder, hops)}/${posix.basename(path)}`;
  const target = hops < MAX_LINKS ? repo.linkTarget(here) : undefined;
  return target !== undefined && isInsideRepo(target) ? realPathIn(repo, target, hops + 1) : here;
}

/** Where git has no symbolic links, it checks one out as a file that holds the target's name. This gives the target. */
export function stubTarget(repo: RepoView, path: string): string | undefined {
  const bytes = repo.read(path);
  const name = bytes && bytes.length < 256 ? toBuffer(bytes).toString() : '';
  if (!LINKED_NAMES.test(name)) return undefined;
  const target = posix.join(posix.dirname(path), name).replace(/\/$/, '');
  return target !== path && isInsideRepo(target) ? target : undefined;
}

/** The repo as a clone with working links has it, so that every machine chooses the same layout. */
export function withStubsAsLinks(repo: RepoView): RepoView {
  return {
    read: (path) => repo.read(path),
    list: (folder) => repo.list(folder),
    linkTarget: (path) => repo.linkTarget(path) ?? stubTarget(repo, path),
  };
}
