import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPlatform } from '../../authoring/init.ts';
import { exists, makeTemporaryFolder, removeFolder, rename } from '../../host/files.ts';
import { withLock } from '../../host/lock.ts';
import { defaultPlatform } from '../../wiring/platform/registry.ts';
import type { Invocation } from '../command.ts';

type Setting = Pick<Invocation, 'computer' | 'dryRun'>;

/** Runs `use` on the user's platform, making it from the starter content on first use. `notes` say so. */
export async function withDefaultPlatform<T>(
  { computer, dryRun }: Setting,
  use: (folder: string, notes: string[]) => Promise<T>,
): Promise<T> {
  const folder = defaultPlatform(computer);
  if (exists(folder)) return use(folder, []);
  const make = (draft: string): Promise<unknown> => createPlatform(draft, { empty: false, dryRun: false });
  if (dryRun) {
    const draft = makeTemporaryFolder(join(tmpdir(), 'valox-platform-'));
    return make(draft)
      .then(() => use(draft, [`Would create your platform at ${folder}, from the starter content.`]))
      .finally(() => removeFolder(draft));
  }
  await withLock(computer.valoxHome, async () => {
    if (exists(folder)) return;
    // It is made elsewhere and moved into place, so that a platform is never seen half made.
    const draft = join(computer.valoxHome, 'platform-draft');
    removeFolder(draft);
    await make(draft);
    rename(draft, folder);
  });
  return use(folder, [`Created your platform at ${folder}, from the starter content.`]);
}
