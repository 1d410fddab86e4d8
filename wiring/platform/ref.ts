import maxSatisfying from 'semver/ranges/max-satisfying.js';
import validRange from 'semver/ranges/valid.js';
import { ValoxError, type Finding } from '../../core/findings.ts';
import { didYouMean } from '../../core/suggest.ts';
import { git } from '../../host/git/run.ts';
import { askPlatform, resolveCommit, REMOTE_HEAD } from '../../host/git/objects.ts';

interface ResolvedRef {
  commit: string;
  /** Set for a branch or a range, which later updates follow. A tag or a commit is a place to stand, not a line to follow. */
  follow?: string;
  /** The tag that a range chose. */
  tag?: string;
}

/** Plain data, so that it can be handed to another thread. */
export interface PinTarget extends ResolvedRef {
  /** The git repo to read objects from. */
  folder: string;
  /** What .valox.json records. */
  source: string;
  /** The user's own checkout, when that is what was named. */
  checkout?: string;
  findings: Finding[];
}

function namesUnder(folder: string, prefix: string): string[] {
  const listed = askPlatform(folder, ['for-each-ref', '--format=%(refname)', prefix]) ?? '';
  return listed
    .split('\n')
    .filter(Boolean)
    .map((name) => name.slice(prefix.length));
}

function defaultCommit(folder: string, label: string): string {
  const branches = (): string[] => namesUnder(folder, 'refs/heads/');
  const fallback = (): string | undefined =>
    branches().find((name, _index, all) => all.length === 1 || ['main', 'master'].includes(name));
  const commit =
    resolveCommit(folder, REMOTE_HEAD) ??
    resolveCommit(folder, 'HEAD') ??
    resolveCommit(folder, `refs/heads/${fallback() ?? 'main'}`);
  if (commit) return commit;
  // Throws the cause, where git will not open the platform at all.
  git(folder, ['rev-parse', '--git-dir']);
  throw branches().length > 0
    ? new ValoxError(`The platform ${label} has no default branch.`, `Choose one with --ref: ${branches().join(', ')}.`)
    : new ValoxError(
        `The platform ${label} has no commits, and a repo is wired to a commit.`,
        'Commit the sources there, then run the command again.',
      );
}

/** What `--ref` names in the repo at `folder`: a branch, a tag, a commit, or the highest tag in a semver range. */
export function resolveRef(folder: string, ref: string | undefined, label: string): ResolvedRef {
  if (ref === undefined || ref === 'HEAD') return { commit: defaultCommit(folder, label) };
  const [branches, remoteBranches, tags] = ['refs/heads/', 'refs/remotes/origin/', 'refs/tags/'].map((prefix) =>
    namesUnder(folder, prefix),
  ) as [string[], string[], string[]];
  const found = (revision: string | undefined, rest: Omit<ResolvedRef, 'commit'> = {}): ResolvedRef | undefined => {
    const commit = revision && resolveCommit(folder, revision);
    return commit ? { commit, ...rest } : undefined;
  };
  const isRange = ref.trim() !== '' && validRange(ref) !== null;
  const tag = (isRange && maxSatisfying(tags, ref)) || undefined;
  const resolved =
    found(branches.includes(ref) ? `refs/heads/${ref}` : undefined, { follow: ref }) ??
    found(tags.includes(ref) ? `refs/tags/${ref}` : undefined) ??
    found(remoteBranches.includes(ref) ? `refs/remotes/origin/${ref}` : undefined, { follow: ref }) ??
    found(tag && `refs/tags/${tag}`, { tag, follow: /^[v=]?\d+\.\d+\.\d+$/.test(ref) ? undefined : ref }) ??
    found(/^\w[\w./~^-]*$/.test(ref) ? ref : undefined);
  if (resolved) return resolved;
  const hint =
    isRange && tags.length > 0
      ? ` Its tags are ${tags.slice(-8).join(', ')}.`
      : didYouMean(ref, [...branches, ...tags]);
  throw new ValoxError(
    `The platform ${label} has no branch, tag or commit that matches "${ref}".${hint}`,
    'Name one that exists.',
  );
}
