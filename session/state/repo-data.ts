// What a hook call reads of Valox's files in a repo. A state that git produced must neither lock an agent out nor lift
// the policy, so git is asked for what it has left in pieces or kept out of the work tree.
import { join } from 'node:path';
import { quietly } from '../../core/quietly.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { decodeText } from '../../core/text.ts';
import { readText } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { hasConflictMarkers, lastGoodRevision, readCommitted } from '../../host/loading/last-good.ts';
import type { HookContext } from '../call/context.ts';

/** `path` is from the root. While the pin is in conflict, no file beside it counts, even one that git merged cleanly. */
export function readWiredFile(root: string, path: string): string | undefined {
  const onDisk = (file: string): string | undefined => quietly(() => readText(join(root, file)));
  const text = onDisk(path);
  const isInConflict = [text, onDisk(WIRED.config)].some((each) => hasConflictMarkers(each ?? ''));
  const isSparse = text === undefined && !onDisk(WIRED.manifest) && tryGit(root, ['ls-files', '-t', path])?.[0] === 'S';
  const committed = (isInConflict || isSparse) && readCommitted(root, lastGoodRevision(root), path);
  return committed ? decodeText(committed) : text;
}

/** A compiled file in the repo's `.valox`, or in the plugin's counterpart. */
export function readDataFile(
  { root, wired, dataFolder }: Pick<HookContext, 'root' | 'wired' | 'dataFolder'>,
  name: string,
): string | undefined {
  return wired ? readWiredFile(root, `${WIRED.folder}/${name}`) : quietly(() => readText(join(dataFolder, name)));
}
