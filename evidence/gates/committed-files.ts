import { UNKNOWN, type Place, type Run } from '../../guards/effects/model.ts';
import { parseGit, parseOptions } from '../../guards/effects/options.ts';
import { resolvePath } from '../../guards/effects/paths.ts';
import { wildcardMatches } from '../../guards/builtin/support/wildcard.ts';
import type { UncommittedFile } from '../../host/git/status.ts';
import type { Locate } from '../journal/steps.ts';

const VALUED =
  '-m= --message= -F= --file= -C= -c= --author= --date= --fixup= --squash= --trailer= --cleanup= -t= --all --amend';

/** The files that a call's own git commands would take from the disk into its commit. */
export function filesTakenIn<File extends Pick<UncommittedFile, 'path' | 'untracked'>>(
  runs: readonly Run[],
  files: readonly File[],
  locate: Locate,
  place: Place,
): File[] {
  const selections = runs.flatMap(({ program, args, cwd }) => {
    const git = program === 'git' ? parseGit(args) : undefined;
    if (!git || !['add', 'stage', 'rm', 'mv', 'commit'].includes(git.subcommand)) return [];
    const options = parseOptions(git.args, VALUED);
    const named = options.operands.map((path) =>
      path.includes(UNKNOWN) || path[0] === ':' ? '' : locate(resolvePath(path, place, cwd)),
    );
    const everything = named.length === 0 && options.has('-a', '-A', '--all', '-u', '--update');
    const trackedOnly = git.subcommand === 'commit' || options.has('-u', '--update');
    return (everything ? [''] : named).flatMap((path) => (path === undefined ? [] : [{ path, trackedOnly }]));
  });
  const selects = (selection: string, path: string): boolean =>
    selection === '' || wildcardMatches(selection, path) || wildcardMatches(`${selection}/*`, path);
  return files.filter(({ path, untracked }) =>
    selections.some((each) => selects(each.path, path) && !(untracked && each.trackedOnly)),
  );
}
