// What earlier imports wrote, kept in the platform's .git folder. People settle the differences between their copies
// before they remove the originals, and an original must not come in again because its rule has been edited since.
import { join } from 'node:path';
import { sourceId } from '../../core/sources/layout.ts';
import type { Layer } from '../../core/sources/model.ts';
import { listFiles, readBytes } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import type { FileChange } from '../../host/transaction/index.ts';
import { placedSources, type Placed } from '../content.ts';
import { likeness, NEAR } from '../similarity.ts';

/** Below this, the name has gone to another rule. */
const STILL_THE_SAME = 0.3;

/** A source as it was imported, and as it is now, in that layer or promoted. */
export interface Edited {
  was: Placed;
  now: Placed;
}

function importRecordPath(platform: string): string | undefined {
  const folder = findGitFolder(platform);
  return folder && join(folder.common, 'valox-imported-1');
}

export function importRecordChanges(platform: string, sources: readonly Placed[]): FileChange[] {
  const store = importRecordPath(platform);
  if (!store) return [];
  return sources.flatMap(({ layer, files }) =>
    files.map(({ path, bytes }) => ({ path: join(store, layer.root, path), content: bytes })),
  );
}

/** Whether a file of the platform is just as an import wrote it, so that the record keeps it. */
export function isAsImported(platform: string, path: string): boolean {
  const store = importRecordPath(platform);
  const [recorded, current] = [store && readBytes(join(store, path)), readBytes(join(platform, path))];
  return !!recorded && !!current && Buffer.compare(recorded, current) === 0;
}

/** The rules that were imported into `layer`, and that `current` now holds in other words. */
export function editedSinceImport(platform: string, layer: Layer, current: readonly Placed[]): Edited[] {
  const store = importRecordPath(platform);
  if (!store) return [];
  const folder = join(store, layer.root);
  const files = listFiles(folder)
    .filter((path) => path.startsWith('rules/'))
    .map((path) => ({
      path,
      bytes: readBytes(join(folder, path)) ?? Buffer.alloc(0),
      executable: false,
    }));
  const byIdentity = new Map(current.map((source) => [sourceId(source), source]));
  return placedSources({ ...layer, files }).flatMap((was) => {
    const now = byIdentity.get(sourceId(was));
    // Its name is gone where it was merged into a near copy, by hand or by `promote --replace`.
    const merged = now ? undefined : current.find(({ rule, body }) => rule && likeness(was.body, body) >= NEAR);
    if (merged) return [{ was, now: merged }];
    return now && now.text !== was.text && likeness(was.body, now.body) > STILL_THE_SAME ? [{ was, now }] : [];
  });
}
