import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPlatform, createPlatformWhole } from '../../authoring/init.ts';
import { exists, makeTemporaryFolder, removeFolder } from '../../host/files.ts';
import { withLock } from '../../host/lock.ts';
import { platformOfNeighbours } from '../../wiring/platform/named.ts';
import { defaultPlatform } from '../../wiring/platform/registry.ts';
import type { Invocation } from '../command.ts';

type Setting = Pick<Invocation, 'computer' | 'dryRun'>;

/**
 * Runs `use` on the user's platform. With none, that is the one that the repos around `places` name, or else a new one
 * from the starter content. `notes` say so.
 */
export async function withDefaultPlatform<T>(
  { computer, dryRun }: Setting,
  places: readonly string[],
  use: (folder: string, notes: string[]) => Promise<T>,
): Promise<T> {
  const folder = defaultPlatform(computer);
  if (exists(folder)) return use(folder, []);
  const named = platformOfNeighbours(places, computer);
  if (named) return use(named, [`Using the platform of your other repos, ${named}.`]);
  if (dryRun) {
    const draft = makeTemporaryFolder(join(tmpdir(), 'valox-platform-'));
    return createPlatform(draft, { empty: false, dryRun: false })
      .then(() => use(draft, [`Would create your platform at ${folder}, from the starter content.`]))
      .finally(() => removeFolder(draft));
  }
  await withLock(computer.valoxHome, async () => {
    if (!exists(folder)) await createPlatformWhole(folder, { empty: false });
  });
  return use(folder, [`Created your platform at ${folder}, from the starter content.`]);
}
