// Work that is in no file: staged content, stashes and branches. Its objects are kept in packs, out of the reach of `git gc`.
import { join } from 'node:path';
import { listFolder, readBytes, writeFile } from '../../host/files.ts';
import { git, runGit, tryGit } from '../../host/git/run.ts';
import { BOUNDS, type GitEntry } from './model.ts';

const LITERAL = { env: { GIT_LITERAL_PATHSPECS: '1' } };

/** What is staged and not in HEAD. */
function stagedVersions(workTree: string): [string, string][] {
  const flags = ['--cached', '--raw', '-z', '--no-abbrev', '--no-renames', '--diff-filter=AMT', '--ignore-submodules'];
  const raw = git(workTree, ['diff', ...flags]);
  return [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g)].map(([, mode, blob, path]) => [
    path!,
    `${mode} ${blob}`,
  ]);
}

/** By name, in the form of a GitEntry's `before`. Stashes are newest first. */
export function readGitWork(workTree: string, kind: GitEntry['kind']): Map<string, string> {
  if (kind === 'staged') return new Map(stagedVersions(workTree));
  const listed =
    kind === 'stash'
      ? git(workTree, ['stash', 'list', '--format=%H %gs'])
      : git(workTree, ['for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/heads']);
  return new Map([...listed.matchAll(/^(\S+) (.*)$/gm)].map(([, name, value]) => [name!, value!]));
}

/** What each entry's name holds at present. */
export function presentValues(workTree: string, entries: readonly GitEntry[]): (string | undefined)[] {
  const kinds = [...new Set(entries.map(({ kind }) => kind))];
  const work = new Map(kinds.map((kind) => [kind, readGitWork(workTree, kind)]));
  return entries.map(({ kind, name }) => work.get(kind)!.get(name));
}

/** Keeps what no remote and no branch but `doomedBranches` leads to. Gives the size, and throws past the bound. */
export function packObjects(
  workTree: string,
  file: string,
  objects: readonly string[],
  doomedBranches: readonly string[] = [],
): number {
  const others = ['--not', ...doomedBranches.map((name) => `--exclude=${name}`), '--branches', '--remotes'];
  const limits = { mostBytes: BOUNDS.mostBytes, timeoutMs: 5000 };
  const listed = git(workTree, ['rev-list', '--objects', '--stdin', ...others], {
    ...limits,
    input: `${objects.join('\n')}\n`,
  });
  if (listed === '') return 0;
  const packed = runGit(workTree, ['pack-objects', '--stdout', '--quiet'], { ...limits, input: `${listed}\n` });
  if (packed.status !== 0) throw new Error(`git pack-objects failed in ${workTree}: ${packed.stderr}`);
  writeFile(file, packed.stdout, 0o600);
  return packed.stdout.length;
}

export function packGitWork(workTree: string, folder: string, entries: readonly GitEntry[]): number {
  const objects = entries.flatMap(({ kind, name, before }) =>
    before === undefined ? [] : kind === 'stash' ? name : before.split(' ').at(-1)!,
  );
  const branches = entries.filter(({ kind }) => kind === 'branch').map(({ name }) => name);
  return objects.length > 0 ? packObjects(workTree, join(folder, 'work.pack'), objects, branches) : 0;
}

/** Gives the repo back whatever it has lost of a checkpoint's objects. */
export function unpackObjects(workTree: string, folder: string): void {
  for (const { name } of listFolder(folder))
    if (name.endsWith('.pack')) git(workTree, ['unpack-objects', '-q'], { input: readBytes(join(folder, name)) });
}

export function restoreGitWork(workTree: string, { kind, name, before }: GitEntry): void {
  const run = (...args: string[]): void => void git(workTree, args, LITERAL);
  if (kind === 'branch')
    return run('update-ref', ...(before ? [`refs/heads/${name}`, before] : ['-d', `refs/heads/${name}`]));
  if (kind === 'staged')
    return before
      ? run('update-index', '--add', '--cacheinfo', ...before.split(' '), name)
      : run('reset', '-q', '--', name);
  if (before !== undefined) return run('stash', 'store', '--message', before, name);
  run('stash', 'drop', `stash@{${[...readGitWork(workTree, 'stash').keys()].indexOf(name)}}`);
}

export function headCommit(workTree: string): string | undefined {
  return tryGit(workTree, ['rev-parse', '--quiet', '--verify', 'HEAD']);
}
