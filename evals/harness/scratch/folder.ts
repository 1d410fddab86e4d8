import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeTemporaryFolder, removeFolder } from '../../../host/files.ts';
import { killOrphansIn } from '../../../host/process/tree.ts';
import { onInterrupt } from '../../../host/process/run.ts';

/** Gives `use` a private folder, and removes it and what still runs in it afterwards, even after Ctrl-C. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeTemporaryFolder(join(tmpdir(), 'valox-'));
  const remove = (): void => {
    try {
      killOrphansIn(folder);
      removeFolder(folder);
    } catch {
      // Windows can keep an ended program's files locked for a while, which must not cost the result.
    }
  };
  const release = onInterrupt(remove);
  try {
    return await use(folder);
  } finally {
    release();
    remove();
  }
}
