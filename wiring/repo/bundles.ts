// The two bundles that a wired repo commits, and whether a repo's copies are this build's.
import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import semverGt from 'semver/functions/gt.js';
import semverValid from 'semver/functions/valid.js';
import { error, ValoxError, type Finding } from '../../core/findings.ts';
import { withoutCheckoutCr } from '../../core/repo/manifest.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { parseRepoConfig } from '../../core/repo/config.ts';
import { readBytes, realPath } from '../../host/files.ts';
import { runGit } from '../../host/git/run.ts';
import { BUILD, BUNDLE_FOLDER } from '../../host/self.ts';
import type { RepoDisk } from './disk.ts';

export const BUILD_NAME = `${BUILD.version}+${BUILD.id}`;

/** By path in the repo. */
export type Bundles = Map<string, Buffer>;

/** The build id is the hash of both bundles with the id blanked out (see scripts/build.mjs), so they vouch for each other. */
function ifThisBuild(read: (path: string) => Uint8Array | undefined): Bundles | undefined {
  const bundles: Bundles = new Map();
  const hash = createHash('sha256');
  for (const path of [WIRED.hook, WIRED.cli]) {
    const bytes = withoutCheckoutCr(read(path) ?? Buffer.alloc(0));
    let from = 0;
    for (let at = bytes.indexOf(BUILD.id); at >= 0; at = bytes.indexOf(BUILD.id, from)) {
      hash.update(bytes.subarray(from, at)).update('@'.repeat(BUILD.id.length));
      from = at + BUILD.id.length;
    }
    hash.update(bytes.subarray(from));
    bundles.set(path, bytes);
  }
  return hash.digest('hex').startsWith(BUILD.id) ? bundles : undefined;
}

let ownBundles: Bundles | undefined;

/** This build's bundles. A repo's own copy of Valox falls back on the committed ones when its files were touched. */
export function bundlesFor(root: string): Bundles | undefined {
  ownBundles ??= ifThisBuild((path) => readBytes(join(BUNDLE_FOLDER, basename(path))));
  return ownBundles ?? ifThisBuild((path) => runGit(root, ['cat-file', 'blob', `HEAD:${path}`]).stdout);
}

/** Whether this build can say what the repo's files should be. The repo's own copy always can, whatever .valox.json claims. */
export function renderedByThisBuild(disk: RepoDisk, recordedBuild: string): boolean {
  if (recordedBuild === BUILD_NAME || realPath(BUNDLE_FOLDER) === realPath(join(disk.root, WIRED.folder))) return true;
  return ifThisBuild((path) => disk.read(path)) !== undefined;
}

export function refuseDowngrade(disk: RepoDisk): void {
  const bytes = disk.read(WIRED.config);
  const build = (bytes && parseRepoConfig(bytes).value?.build) ?? '';
  if (!semverValid(build) || !semverGt(build, BUILD.version) || renderedByThisBuild(disk, build)) return;
  throw new ValoxError(
    `Valox ${build} rendered this repo, and this one is older (${BUILD.version}).`,
    `Upgrade Valox, or use the repo's own copy: \`node ${WIRED.cli} sync\`.`,
  );
}

export function tamperedBundles(): Finding {
  const fix = 'Restore them from an earlier commit, or run `valox sync --force` with an installed Valox.';
  return error('edited', `${WIRED.hook} or ${WIRED.cli} is missing or not as Valox built it.`, {
    path: WIRED.hook,
    fix,
  });
}
