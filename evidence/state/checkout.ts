// The project in one work tree. An agent may work in several checkouts of one repo.
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { quietly } from '../../core/quietly.ts';
import { realPath } from '../../host/files.ts';
import { findGitFolder, type GitFolder } from '../../host/git/folder.ts';
import { tryGit } from '../../host/git/run.ts';
import { differences } from './compare.ts';

export interface Checkout {
  repo: GitFolder;
  /** The project's root, with links resolved. */
  root: string;
  /** From the work tree to that root, with a closing slash. Nearly always empty. */
  prefix: string;
  /** The work tree's path, for any checkout but the session's own. */
  other?: string;
}

const slashed = (path: string): string => path.replaceAll('\\', '/');

/** With links resolved, also where the file itself is gone. */
export function resolved(path: string): string {
  return (
    quietly(() => realPath(path)) ?? (dirname(path) === path ? path : join(resolved(dirname(path)), basename(path)))
  );
}

export function findCheckout(root: string): Checkout | undefined {
  const real = resolved(root);
  const repo = findGitFolder(real);
  return repo && { repo, root: real, prefix: slashed(relative(repo.workTree, real)).replace(/.$/, '$&/') };
}

export function ownCheckout(root: string): Checkout {
  const own = findCheckout(root);
  if (!own)
    throw new ValoxError(`${root} is not in a git repo, so its code has no state to test.`, 'Run `git init` there.');
  return own;
}

/** The checkout of the same repo that `path` lies in, and its path from that checkout's root. */
export function locateInRepo(own: Checkout, path: string): { checkout: Checkout; path: string } | undefined {
  if (!isAbsolute(path)) return undefined;
  const real = resolved(path);
  const repo = quietly(() => findGitFolder(real));
  const isOther = repo && repo.workTree !== own.repo.workTree && resolved(repo.common) === resolved(own.repo.common);
  const checkout = isOther
    ? { repo, root: join(repo.workTree, own.prefix), prefix: own.prefix, other: repo.workTree }
    : own;
  const within = slashed(relative(checkout.root, real));
  return /^\.\.(\/|$)/.test(within) || isAbsolute(within) ? undefined : { checkout, path: within };
}

/** Undefined for a checkout that has since been removed. */
export function reopen(own: Checkout, other: string | undefined): Checkout | undefined {
  const found = other === undefined ? own : locateInRepo(own, join(other, own.prefix))?.checkout;
  return found?.other === other ? found : undefined;
}

/** Paths from the work tree, as paths from the project's root. */
export function inProject({ prefix }: Checkout, paths: readonly string[]): string[] {
  return paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

/** For each of `states` that can still be read, the project's files in which it differs from `present`. */
export function changesTo(
  checkout: Checkout,
  stores: readonly string[],
  states: readonly string[],
  present: string,
): Map<string, string[]> {
  const found = differences(checkout.repo, stores, states, present);
  return new Map([...found].map(([state, paths]) => [state, inProject(checkout, paths)]));
}

/** Undefined before the first commit. */
export function committedState({ root }: Checkout): string | undefined {
  return tryGit(root, ['rev-parse', '--quiet', '--verify', 'HEAD^{tree}']);
}
