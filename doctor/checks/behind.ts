import { join } from 'node:path';
import { warning } from '../../core/findings.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { summariseChanges } from '../../core/sources/changes.ts';
import { exists, listFolder } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { pendingChanges } from '../../wiring/platform/behind.ts';
import { resolveRef } from '../../wiring/platform/ref.ts';
import { readPlatform } from '../../wiring/platform/read.ts';
import { checkoutFile, findLocalPlatform } from '../../wiring/platform/registry.ts';
import type { DoctorCheck } from '../check.ts';

/** Git moves a ref by renaming a file over it, which always touches the folder that holds it. */
function refPaths(platform: string): string[] {
  const { own, common } = (exists(join(platform, '.git')) && findGitFolder(platform)) || {
    own: platform,
    common: platform,
  };
  const folders = (folder: string): string[] => [
    folder,
    ...listFolder(folder).flatMap((entry) => (entry.isDirectory() ? folders(join(folder, entry.name)) : [])),
  ];
  return [join(own, 'HEAD'), join(common, 'packed-refs'), join(common, 'reftable'), ...folders(join(common, 'refs'))];
}

/** The pin is behind a platform on this machine, in ways that this repo's agents would notice. */
export const behindCheck: DoctorCheck = ({ root, config, compiled, computer, watch }) => {
  watch(checkoutFile(config.source, computer));
  const platform = findLocalPlatform(root, config, computer);
  if (!platform) return [];
  refPaths(platform).forEach(watch);
  const tip = resolveRef(platform, config.ref, `at ${platform}`).commit;
  const changes = pendingChanges(compiled, config.agents, readPlatform(platform), tip);
  if (changes.length === 0) return [];
  const message = `The pin ${shortId(config.commit)} is behind the platform (${shortId(tip)}): ${summariseChanges(changes)}.`;
  return [warning('pin-behind', message, { fix: 'Run `valox update`.' })];
};
