// What a wired repo says about itself: its configuration, its manifest, and the sources at its pin.
import { error, ValoxError, type Finding } from '../../core/findings.ts';
import { parseManifest, type Manifest } from '../../core/repo/manifest.ts';
import { WIRED, type RepoView } from '../../core/repo/outputs.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import { openSnapshot } from '../../core/snapshot/format.ts';
import { FULL_ID, shortId } from '../../core/snapshot/objects.ts';
import type { PinnedFiles } from '../../core/snapshot/snapshot.ts';
import type { Stored } from '../../core/formats/stored.ts';
import { quoteArgument } from '../../core/text.ts';
import { compilePin, type Compiled } from './compile.ts';
import { openDisk } from './disk.ts';
import { readRepoConfig } from './config.ts';

export const restoreFix = (path: string): string => `Restore it with \`git checkout HEAD -- ${quoteArgument(path)}\`.`;

function readStored<T>(repo: RepoView, path: string, parse: (bytes: Uint8Array) => Stored<T>, fix: string): Stored<T> {
  const bytes = repo.linkTarget(path) === undefined ? repo.read(path) : undefined;
  const parsed = bytes ? parse(bytes) : { findings: [error('missing', 'This managed file is missing.', { path })] };
  return parsed.findings ? { findings: parsed.findings.map((finding) => ({ ...finding, fix })) } : parsed;
}

export function readManifest(repo: RepoView): Stored<Manifest> {
  const fix = repo.read(WIRED.manifest)
    ? `${restoreFix(WIRED.manifest)} Or delete it and run \`valox sync\`.`
    : 'Run `valox sync`.';
  return readStored(repo, WIRED.manifest, parseManifest, fix);
}

export function readSnapshot(repo: RepoView): Stored<PinnedFiles> {
  return readStored(
    repo,
    WIRED.snapshot,
    openSnapshot,
    `${restoreFix(WIRED.snapshot)} Or rebuild it from the platform with \`valox install --force\`.`,
  );
}

/** Ways in which .valox.json no longer names what the snapshot holds. */
export function pinMismatches(config: RepoConfig, { snapshot }: PinnedFiles): Finding[] {
  const path = WIRED.config;
  const findings: Finding[] = [];
  if (config.commit !== snapshot.commit) {
    const message = FULL_ID.test(config.commit)
      ? `The pin was changed to ${shortId(config.commit)}, but the files are from ${shortId(snapshot.commit)}.`
      : `The pin "${config.commit}" is not a full 40-character commit id.`;
    const diff = `-"commit": "${snapshot.commit}"\n+"commit": ${JSON.stringify(config.commit)}`;
    const fix = `Set "commit" back to ${snapshot.commit}. To move the pin, run \`valox update\`.`;
    findings.push(error(FULL_ID.test(config.commit) ? 'pin-changed' : 'pin-short', message, { path, diff, fix }));
  }
  if (config.project !== snapshot.project) {
    const message = `The project was changed to "${config.project}", but the files are for "${snapshot.project}".`;
    findings.push(
      error('project-changed', message, { path, fix: `Set "project" back. To change it, run \`valox install\`.` }),
    );
  }
  return findings;
}

/** The files at the repo's pin, proved by their hashes. */
export function requirePinned(repo: RepoView, config: RepoConfig): PinnedFiles {
  const { value, findings } = readSnapshot(repo);
  const problems = value ? pinMismatches(config, value) : findings;
  if (!value || problems.length > 0)
    throw new ValoxError('The pinned sources cannot be read, so nothing was changed.', undefined, problems);
  return value;
}

export interface WiredRepo extends Compiled {
  root: string;
  config: RepoConfig;
  /** Absent when it is missing or damaged. */
  manifest?: Manifest;
}

/** For commands that only want to know what a wired repo has. */
export function readWiredRepo(root: string): WiredRepo {
  const disk = openDisk(root);
  const config = readRepoConfig(root);
  return { ...compilePin(requirePinned(disk, config)), root, config, manifest: readManifest(disk).value };
}
