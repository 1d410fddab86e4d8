/** One kind of work that a command throws away, if there is any. */
export type Stake = {
  /** The command seldom loses anything, so it is let through where there is no git to ask. */
  seldom?: true;
} &
  /** Changes to tracked files in `folder`, under `paths` or everywhere. */
  (
    | { kind: 'changes'; folder: string; paths?: string[]; unstagedOnly?: boolean; andUntracked?: boolean }
    /** What `git clean` removes with these options and paths. */
    | { kind: 'untracked'; folder: string; options: string[]; paths: string[] }
    /** The commits that only these branches hold, other than those of `kept`. No branches means the current one. */
    | { kind: 'commits'; folder: string; branches: string[]; kept?: string }
    /** One stash, or all of them. */
    | { kind: 'stash'; folder: string; entry?: string }
    /** History, which cannot be counted. */
    | { kind: 'history'; folder: string; what: string }
  );

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** What is lost, with how much where that is known. */
export function describeStake(stake: Stake, count: number | undefined): string {
  switch (stake.kind) {
    case 'changes':
      return count ? counted(count, 'uncommitted file') : 'uncommitted changes';
    case 'untracked':
      return count ? counted(count, 'untracked file') : 'untracked files';
    case 'commits':
      if (count) return `${counted(count, 'commit')} that no other branch holds`;
      return stake.kept ? 'commits that may be on no other branch' : 'a branch that may not be merged';
    case 'stash':
      return count ? counted(count, 'stashed file') : 'stashed work';
    case 'history':
      return stake.what;
  }
}

/** The step that would keep it. */
export function adviceFor(stake: Stake): string | undefined {
  switch (stake.kind) {
    case 'changes':
      return undefined;
    case 'untracked':
      return stake.options.some((option) => /^-x$/i.test(option))
        ? 'Ignored files such as .env go too. List them with `git clean -n` and the same options, then delete what you mean by name.'
        : undefined;
    case 'commits':
      return 'To keep a way back, push the commits, or give them another name first: `git branch backup COMMIT`.';
    case 'stash':
      return '`git stash pop` drops a stash only once it is applied.';
    case 'history':
      return 'To keep a way back, push every branch, or first run `git bundle create FILE --all`.';
  }
}
