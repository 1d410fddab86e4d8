import { git, type GitOptions } from './run.ts';

export interface UncommittedFile {
  /** From the work tree's root. A repo nested in it that git does not track ends in a slash. */
  path: string;
  /** The index differs from HEAD. */
  staged: boolean;
  /** The disk differs from the index. */
  unstaged: boolean;
  untracked: boolean;
  /** A submodule with uncommitted work of its own. */
  dirtySubmodule: boolean;
}

export interface WorkTreeStatus {
  /** Absent before the first commit. */
  head?: string;
  files: UncommittedFile[];
}

/** How many fields stand before the path in each kind of line. */
const FIELDS: Record<string, number> = { '1': 8, u: 10, '?': 1 };

export function readStatus(workTree: string, options?: GitOptions): WorkTreeStatus {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all'];
  const lines = git(workTree, ['status', ...flags, '--ignore-submodules=none'], options).split('\0');
  const files = lines.flatMap((line): UncommittedFile[] => {
    const words = line.split(' ');
    const [kind = '', sides = '', submodule = ''] = words;
    if (!FIELDS[kind]) return [];
    const path = words.slice(FIELDS[kind]).join(' ');
    if (kind === '?') return [{ path, staged: false, unstaged: true, untracked: true, dirtySubmodule: false }];
    const dirtySubmodule = /^S.(M|.U)/.test(submodule);
    return [{ path, staged: sides[0] !== '.', unstaged: sides[1] !== '.', untracked: false, dirtySubmodule }];
  });
  return { head: /^# branch\.oid ([\da-f]+)$/.exec(lines[0] ?? '')?.[1], files };
}
