// Carries out a move as a staged git rename.
import { dirname, join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { quoteArgument } from '../../core/text.ts';
import { linkStat, makeFolder, removeIfEmpty } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { changePlatform } from '../../host/git/platform.ts';
import { readStatus } from '../../host/git/status.ts';
import { applyChanges, asWriter, type FileChange } from '../../host/transaction/index.ts';
import { repoScope } from '../../wiring/transaction.ts';
import type { Placed } from '../content.ts';
import { isAsImported } from '../import/earlier.ts';
import type { Move } from './plan.ts';

/** Windows limits the length of a command line. */
const PATHS_AT_ONCE = 50;

const literal = (path: string): string => `:(literal)${path}`;
const filePaths = ({ layer, files }: Placed): string[] => files.map(({ path }) => `${layer.root}/${path}`);

function removeEmptyFolders(platform: string, path: string): void {
  for (let folder = dirname(path); folder.includes('/'); folder = dirname(folder))
    removeIfEmpty(join(platform, folder));
}

/** Throws unless the move can be staged, and loses nothing that git or the record of imports does not keep. */
function requireMovable(platform: string, { to, moves, replaced }: Move): void {
  if (!findGitFolder(platform))
    throw new ValoxError(
      `${platform} is not a git repo, so the move cannot be staged.`,
      'Run `git init` there and commit.',
    );
  const uncommitted = replaced.length > 0 ? readStatus(platform).files.map(({ path }) => path) : [];
  const unsaved = replaced
    .flatMap(filePaths)
    .find((path) => uncommitted.includes(path) && !isAsImported(platform, path));
  if (unsaved)
    throw new ValoxError(
      `${unsaved} has changes that are not committed, and --replace would lose them.`,
      `Commit them in ${quoteArgument(platform)}, then run the command again.`,
    );
  const target = join(platform, to);
  if (moves && !replaced.some(({ fullPath }) => fullPath === to) && linkStat(target) && !removeIfEmpty(target))
    throw new ValoxError(
      `${to} is in the way, although it is not a source.`,
      'Move or delete it, then run the command again.',
    );
}

export async function applyMove(platform: string, move: Move): Promise<void> {
  const { source, to, moves, merged, replaced, edits } = move;
  requireMovable(platform, move);
  const scope = repoScope(platform);
  const removals = (sources: readonly Placed[]): FileChange[] =>
    sources.flatMap(filePaths).map((path) => ({ path: join(platform, path) }));
  const copies = moves ? merged : [source, ...merged];

  await asWriter(scope, false, () =>
    changePlatform(platform, async (git) => {
      async function inBatches(command: string[], paths: readonly string[]): Promise<void> {
        for (let start = 0; start < paths.length; start += PATHS_AT_ONCE)
          await git.raw([...command, '--', ...paths.slice(start, start + PATHS_AT_ONCE).map(literal)]);
      }
      // Git moves only what it knows, and a fresh import is not staged yet.
      if (moves) await inBatches(['add', '--all', '--verbose'], [source.fullPath]);
      await inBatches(
        ['rm', '-r', '--force', '--ignore-unmatch'],
        replaced.map(({ fullPath }) => fullPath),
      );
      applyChanges(
        scope,
        removals(replaced)
          .filter(({ path }) => linkStat(path))
          .map((change) => ({ ...change, tidyBelow: platform })),
      );
      if (moves) {
        makeFolder(dirname(join(platform, to)));
        await git.raw(['mv', '--verbose', '--', source.fullPath, to]);
      }
      await inBatches(
        ['rm', '-r', '--cached', '--force', '--ignore-unmatch'],
        copies.map(({ fullPath }) => fullPath),
      );
      const written = edits.map(({ path, bytes }): FileChange => ({ path: join(platform, path), content: bytes }));
      applyChanges(scope, [...removals(copies), ...written]);
      await inBatches(
        ['add', '--force', '--verbose'],
        edits.map(({ path }) => path),
      );
    }),
  );
  for (const path of [source, ...merged].flatMap(filePaths)) removeEmptyFolders(platform, path);
}
