// Whose copy of Valox a repo holds after a command, when another build rendered it before.
import semverCompare from 'semver/functions/compare.js';
import semverValid from 'semver/functions/valid.js';
import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import { parseRepoConfig } from '../../core/repo/config.ts';
import type { Manifest } from '../../core/repo/manifest.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { BUILD } from '../../host/self.ts';
import type { RepoDisk } from './disk.ts';
import { compareWithManifest } from './parity.ts';
import { renderedByThisBuild, runtimeFor, runtimeInRepo, tamperedRuntime, type Runtime } from './runtime.ts';
import { readManifest } from './state.ts';

interface RuntimeChoice {
  runtime: Runtime;
  /** The build whose place it takes. */
  replaces?: string;
  /** The other build of this version that stays. Only what it rendered may be written, since its `check` is the judge. */
  sibling?: string;
}

/** Builds of one version have no order, so without `keepSibling` two people's syncs would undo each other for ever. */
export function chooseRuntime(disk: RepoDisk, last: Manifest, keepSibling: boolean): RuntimeChoice {
  const runtime = runtimeFor(disk.root);
  if (!runtime) throw new ValoxError('Nothing was changed.', undefined, [tamperedRuntime()]);
  const config = disk.read(WIRED.config);
  const recorded = config && parseRepoConfig(config).value?.build;
  if (recorded === undefined || renderedByThisBuild(disk, recorded)) return { runtime };
  const order = semverValid(recorded) ? semverCompare(recorded, BUILD.version) : -1;
  if (order > 0) {
    throw new ValoxError(
      `Valox ${recorded} rendered this repo, and this one is older (${BUILD.version}).`,
      `Upgrade Valox, or use the repo's own copy: \`node ${WIRED.cli} sync\`.`,
    );
  }
  if (order < 0 || !keepSibling) return { runtime, replaces: recorded };
  return { runtime: runtimeInRepo(disk, last, recorded) ?? runtime, sibling: recorded };
}

export function runtimeChange(from: string, to: string, dryRun: boolean): Finding {
  const change = `${dryRun ? 'would change' : 'changed'} from ${from} to ${to}`;
  return warning('runtime-changed', `The copy of Valox in ${WIRED.folder}/, which agents and git run, ${change}.`);
}

/** For a sync that wrote nothing: why, and the drift that is still there. */
export function leftToSibling(disk: RepoDisk, sibling: string): Finding[] {
  const fix = `Run \`node ${WIRED.cli} sync\` to use the repo's own copy, or \`valox sync --force\` to switch to this build.`;
  const { value: manifest, findings } = readManifest(disk);
  const drift = manifest ? compareWithManifest(disk, manifest).findings : findings;
  const message = `Another build of this version (${sibling}) rendered this repo, so its files were left as they are.`;
  return [...drift.map((finding) => ({ ...finding, fix })), warning('other-build', message, { fix })];
}
