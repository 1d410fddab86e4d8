import { ValoxError } from '../../core/findings.ts';
import { FULL_ID, shortId } from '../../core/snapshot/objects.ts';
import type { WriteOptions } from './converge.ts';
import { openDisk } from './disk.ts';
import { pinRepo, requireProjectAt, type Pinned } from '../platform/pin.ts';
import type { PinTarget } from '../platform/ref.ts';
import { recordedTarget, targetAt } from '../platform/source.ts';
import { readPlatform, type PlatformReader } from '../platform/read.ts';
import { readRepoConfig } from './config.ts';
import { readSnapshot, requirePinned } from './state.ts';
import { asOnlyWriter } from '../transaction.ts';

interface UpdateOptions extends WriteOptions {
  ref?: string;
  source?: string;
  project?: string;
  dropProject?: boolean;
}

/** A checkout that was never pulled would take the repo back to older rules. */
function refuseGoingBack(root: string, target: PinTarget, platform: PlatformReader, recordedPin: string): void {
  if (!target.checkout || !FULL_ID.test(recordedPin) || recordedPin === target.commit) return;
  const isBehind = platform.projectsAt(recordedPin)
    ? platform.isAncestor(target.commit, recordedPin)
    : readSnapshot(openDisk(root)).value?.snapshot.commit === recordedPin;
  if (!isBehind) return;
  throw new ValoxError(
    `The platform at ${target.checkout} is at ${shortId(target.commit)}, which does not include this repo's pin, ${shortId(recordedPin)}. Nothing was changed.`,
    `Pull there first. To move to that commit anyway, run \`valox update --ref ${shortId(target.commit)}\`.`,
  );
}

/** Moves the pin to a platform that is already at hand. Call it inside `asOnlyWriter`. */
export function updateFrom(root: string, target: PinTarget, platform: PlatformReader, options: UpdateOptions): Pinned {
  const config = readRepoConfig(root);
  if (options.ref === undefined && options.source === undefined) refuseGoingBack(root, target, platform, config.commit);
  if (options.project !== undefined) requireProjectAt(platform, target.commit, options.project);
  return pinRepo({
    ...options,
    root,
    command: 'update',
    config: { ...config, project: options.project ?? config.project },
    target,
    platform,
  });
}

/** A relative `source` starts at `base`. */
export function updateRepo(root: string, base: string, options: UpdateOptions): Promise<Pinned> {
  const { source, computer } = options;
  return asOnlyWriter(root, options.dryRun === true, async () => {
    const config = readRepoConfig(root);
    const ref = options.ref ?? config.ref;
    const target = await (source === undefined
      ? recordedTarget(config.source, ref, root, computer)
      : targetAt(source, ref, base, computer));
    return updateFrom(root, target, readPlatform(target.folder), options);
  });
}

/** Renders `target` while the pin and its snapshot stay as they are. */
export function draftRepo(root: string, target: PinTarget, options: WriteOptions): Promise<Pinned> {
  return asOnlyWriter(root, options.dryRun === true, () => {
    const config = readRepoConfig(root);
    const draftOver = { config, snapshot: requirePinned(openDisk(root), config).snapshot };
    const platform = readPlatform(target.folder);
    return pinRepo({ ...options, root, command: 'update', config, target, platform, draftOver, dropProject: true });
  });
}
