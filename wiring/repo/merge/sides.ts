// What the two sides of a merge pinned, and which of them wins.
import semverCompare from 'semver/functions/compare.js';
import semverValid from 'semver/functions/valid.js';
import type { Computer } from '../../../core/computer.ts';
import { conflictSides } from '../../../core/edit/conflicts.ts';
import { ValoxError } from '../../../core/findings.ts';
import { quietly } from '../../../core/quietly.ts';
import { parseRepoConfig, type RepoConfig } from '../../../core/repo/config.ts';
import { parseManifest, type Manifest } from '../../../core/repo/manifest.ts';
import { WIRED } from '../../../core/repo/outputs.ts';
import { openSnapshot } from '../../../core/snapshot/format.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import type { PinnedFiles } from '../../../core/snapshot/snapshot.ts';
import { decodeText } from '../../../core/text.ts';
import { INCOMING, lastGoodRevision, readCommitted } from '../../../host/loading/last-good.ts';
import { readPlatform } from '../../platform/read.ts';
import { findLocalPlatform } from '../../platform/registry.ts';
import type { RepoDisk } from '../disk.ts';

export interface Side {
  config: RepoConfig;
  pinned: PinnedFiles;
}

const BY_HAND = `Abort the merge or rebase, or keep one side with \`git checkout HEAD -- ${WIRED.config} ${WIRED.folder}\` and run \`valox sync --force\`.`;

/** Each side's own version of a file. The index has them until `git add`, and after that only the commits do. */
function versionsOf({ root }: RepoDisk, path: string): Buffer[] {
  const read = (revisions: string[]): Buffer[] => revisions.flatMap((each) => readCommitted(root, each, path) ?? []);
  const staged = read([':2', ':3']);
  const good = lastGoodRevision(root);
  // Where the markers were committed, the commit after the last good one is the merge.
  const merged = good.replace(/\d+$/, (back) => `${Number(back) - 1}^2`);
  return staged.length > 0 ? staged : read([good, merged, ...INCOMING]);
}

/** One side where the pin is not in conflict. */
export function readSides(disk: RepoDisk): Side[] {
  const snapshots = [...versionsOf(disk, WIRED.snapshot), disk.read(WIRED.snapshot) ?? Buffer.alloc(0)].map(
    openSnapshot,
  );
  const texts = new Set(conflictSides(decodeText(disk.read(WIRED.config) ?? Buffer.alloc(0))));
  return [...texts].map((text) => {
    const { value: config, findings } = parseRepoConfig(Buffer.from(text));
    if (!config) throw new ValoxError(`One side of the conflict in ${WIRED.config} cannot be used.`, BY_HAND, findings);
    const { commit, project } = config;
    const pinned = snapshots.find(
      ({ value }) => value?.snapshot.commit === commit && value.snapshot.project === project,
    );
    if (pinned?.value) return { config, pinned: pinned.value };
    throw new ValoxError(`Git holds no readable snapshot of the pin ${shortId(commit)}.`, BY_HAND);
  });
}

/** All that either side's Valox wrote, so that what the winner no longer wants is retired. */
export function bothManifests(disk: RepoDisk): Manifest | undefined {
  const versions = [disk.read(WIRED.manifest) ?? Buffer.alloc(0), ...versionsOf(disk, WIRED.manifest)];
  const [first, ...others] = versions.flatMap((bytes) => parseManifest(bytes).value ?? []);
  if (!first) return undefined;
  for (const { files, blocks, json } of others) {
    [first.files, first.blocks] = [
      { ...files, ...first.files },
      { ...blocks, ...first.blocks },
    ];
    for (const [path, record] of Object.entries(json)) {
      const own = first.json[path];
      first.json[path] = { ...record, ...own, entries: [...(own?.entries ?? []), ...record.entries] };
    }
  }
  return first;
}

function descendsFrom(side: Side, { config }: Side, root: string, computer: Computer): boolean {
  const { commit, ancestors = [] } = side.pinned.snapshot;
  if (commit === config.commit || ancestors.some((id) => config.commit.startsWith(id))) return true;
  const platform = findLocalPlatform(root, side.config, computer);
  return !!platform && quietly(() => readPlatform(platform).isAncestor(config.commit, commit)) === true;
}

/** `pin` is the person's choice, as the start of a commit id. */
export function chooseSide(sides: readonly Side[], root: string, computer: Computer, pin?: string): Side {
  const chosen = sides.find((side) =>
    pin === undefined
      ? sides.every((other) => descendsFrom(side, other, root, computer))
      : pin.length >= 4 && side.config.commit.startsWith(pin.toLowerCase()),
  );
  if (chosen) return chosen;
  const cause =
    pin === undefined
      ? 'The two sides of the merge have different pins, and neither is known to descend from the other.'
      : `"${pin}" is not a pin of this merge.`;
  const choices = sides.map(
    ({ config, pinned }) => `\`valox sync --pin ${shortId(config.commit)}\` (${JSON.stringify(pinned.commit.subject)})`,
  );
  throw new ValoxError(`${cause} Nothing was changed.`, `A person chooses, with ${choices.join(' or ')}.`);
}

/** The winner's settings, with every agent that either side renders for, and the newer of their builds. */
export function settledConfig(winner: Side, sides: readonly Side[]): RepoConfig {
  const configs = sides.map(({ config }) => config);
  const version = (build: string): string => semverValid(build) ?? '0.0.0';
  const [build] = configs.map((config) => config.build).sort((a, b) => semverCompare(version(b), version(a)));
  const agents = [...new Set([winner.config, ...configs].flatMap((config) => config.agents))];
  return { ...winner.config, agents, build: build! };
}
