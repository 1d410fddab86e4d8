import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPlatform, createPlatformWhole } from '../../authoring/init.ts';
import { exists, makeTemporaryFolder, removeFolder } from '../../host/files.ts';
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
