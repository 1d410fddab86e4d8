// Asks git how much a command would throw away. Every answer is undefined where git cannot say.
import { tryGit } from './run.ts';

/** A hook that is late is ignored by some agents, so a slow answer is no answer. */
const TIMEOUT_MS = 2000;

/** Makes `diff` and `log` print a change alike, whatever the user's settings. */
const SAME_DIFF = ['--full-index', '--no-renames', '--no-relative', '--no-color', '--no-ext-diff', '--no-textconv'];

function lines(folder: string, ...args: string[]): string[] | undefined {
  return tryGit(folder, args, { timeoutMs: TIMEOUT_MS, env: { GIT_NO_LAZY_FETCH: '1' } })
    ?.split('\n')
    .filter(Boolean);
}

/** The id of each patch that a git command prints. */
function patchIds(folder: string, ...args: string[]): string[] {
  const options = { timeoutMs: TIMEOUT_MS, env: { GIT_NO_LAZY_FETCH: '1' } };
  const patches = tryGit(folder, args, options);
  const ids = patches && tryGit(folder, ['patch-id', '--stable'], { ...options, input: `${patches}\n` });
  return ids ? ids.split('\n').map((line) => line.split(' ')[0]!) : [];
}

/** Whether one commit of `base` makes the whole change of `tip`, as a squash merge does. */
function isSquashedInto(folder: string, base: string, tip: string): boolean {
  const [fork] = lines(folder, 'merge-base', base, tip) ?? [];
  const files =
    fork && lines(folder, '-c', 'core.quotePath=false', 'diff', '--name-only', ...SAME_DIFF, fork, tip, '--');
  if (!files || files.length === 0) return false;
  const [whole] = patchIds(folder, 'diff', ...SAME_DIFF, fork, tip, '--');
  const touching = ['--full-diff', `${fork}..${base}`, '--', `:(top,literal)${files[0]}`];
  const log = ['log', '-p', '--no-merges', '--no-follow', '--format=commit %H', ...SAME_DIFF, ...touching];
  return whole !== undefined && patchIds(folder, ...log).includes(whole);
}

const isName = (text: string): boolean => !text.startsWith('-');

/** The two status letters of each changed or untracked file, whatever the user's settings hide. */
export function fileStatuses(folder: string, paths: readonly string[] = []): string[] | undefined {
  const listed = lines(
    folder,
    'status',
    '--porcelain',
    '--untracked-files=all',
    '--ignore-submodules=none',
    '--',
    ...paths,
  );
  return listed?.map((line) => line.slice(0, 2));
}

/** The files that `git clean` would remove. A folder that git lists whole counts as the files in it. */
export function countCleaned(folder: string, options: readonly string[], paths: readonly string[]): number | undefined {
  const entries = lines(folder, 'clean', '--dry-run', ...options, '--', ...paths)?.filter((line) =>
    line.startsWith('Would remove'),
  );
  if (!entries?.some((entry) => entry.endsWith('/')) || options.some((option) => !/^-[df]$/.test(option)))
    return entries?.length;
  return lines(folder, 'ls-files', '--others', '--exclude-standard', '--', ...paths)?.length;
}

/** The commits of `tips` that no other branch, tag or remote holds, nor `kept`, which may hold them rebased or squashed. */
export function countOwnCommits(folder: string, branches: readonly string[], kept?: string): number | undefined {
  if (![...branches, kept ?? ''].every(isName)) return undefined;
  const leaving = branches.length > 0 ? branches : (lines(folder, 'branch', '--show-current') ?? []);
  const tips = branches.length > 0 ? branches.map((branch) => `refs/heads/${branch}`) : ['HEAD'];
  const elsewhere = [...leaving.map((branch) => `--exclude=${branch}`), '--branches', '--tags', '--remotes'];
  const own = lines(folder, 'rev-list', ...tips, '--not', ...elsewhere, ...(kept ? [kept] : []), '--');
  if (!own?.length) return own?.length;
  const rebased = tips.flatMap((tip) => lines(folder, 'cherry', kept ?? 'HEAD', tip) ?? []);
  const left = own.filter((commit) => !rebased.includes(`- ${commit}`));
  if (left.length === 0) return 0;
  const trunks = ['refs/remotes/*/HEAD', 'refs/remotes/*/main', 'refs/remotes/*/master'];
  const bases = [kept ?? 'HEAD', ...(lines(folder, 'for-each-ref', '--format=%(objectname)', ...trunks) ?? [])];
  const unmerged = tips.filter((tip) => ![...new Set(bases)].some((base) => isSquashedInto(folder, base, tip)));
  if (unmerged.length === 0) return 0;
  return lines(folder, 'rev-list', ...unmerged, '--not', ...elsewhere, '--')?.filter((commit) => left.includes(commit))
    .length;
}

/** The files of one stash, or of all, whose stashed content the work tree does not have. */
export function countStashedFiles(folder: string, entry?: string): number | undefined {
  const stashes = lines(folder, 'stash', 'list', '--format=%gd');
  const wanted =
    entry === undefined ? stashes : stashes?.filter((name) => name === entry || name === `stash@{${entry}}`);
  if (!stashes || !wanted || wanted.length > 5 || (wanted.length === 0 && stashes.length > 0)) return undefined;
  let count = 0;
  for (const stash of wanted) {
    const changed = (...commits: string[]): string[] | undefined =>
      lines(folder, 'diff', '--name-only', '--no-renames', '--no-relative', ...commits, '--');
    const [stashed, differing] = [changed(`${stash}^1`, stash), changed(stash)];
    if (!stashed || !differing) return undefined;
    const untracked = lines(folder, 'ls-tree', '-r', '--full-tree', '--name-only', `${stash}^3`) ?? [];
    count += stashed.filter((file) => differing.includes(file)).length + untracked.length;
  }
  return count;
}

/** The commits of a remote's branch that its default branch lacks, as of the last fetch. */
export function countUnmerged(folder: string, remote: string, branch: string): number | undefined {
  for (const base of ['HEAD', 'main', 'master']) {
    const [trunk, tip] = [`refs/remotes/${remote}/${base}`, `refs/remotes/${remote}/${branch}`];
    const count = lines(folder, 'cherry', trunk, tip)?.filter((line) => line.startsWith('+')).length;
    if (count !== undefined) return count > 0 && isSquashedInto(folder, trunk, tip) ? 0 : count;
  }
  return undefined;
}

/** Whether git holds the file just as it is. */
export function isCommitted(folder: string, name: string): boolean {
  return lines(folder, 'ls-files', '--', name)?.length === 1 && fileStatuses(folder, [name])?.length === 0;
}

export function everHeld(folder: string, name: string): boolean | undefined {
  const [staged, committed] = [
    lines(folder, 'ls-files', '--', name),
    lines(folder, 'rev-list', '--all', '-1', '--', name),
  ];
  return staged && committed && staged.length + committed.length > 0;
}
