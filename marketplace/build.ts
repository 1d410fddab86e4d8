// From a platform's committed L1 to a marketplace, in memory.
import { join } from 'node:path';
import { enclosingPlatform, SHARED_ROOT } from '../authoring/platform.ts';
import { hasErrors, ValoxError, type Finding } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import { WIRED, type FileOutput } from '../core/repo/outputs.ts';
import { shortId } from '../core/snapshot/objects.ts';
import type { Layer, Sources } from '../core/sources/model.ts';
import { exists, listFiles, readBytes, stat } from '../host/files.ts';
import { BUILD, BUILD_FILE, BUNDLE_FOLDER, PACKAGE_ROOT } from '../host/self.ts';
import { compileLayers, compilePin } from '../wiring/repo/compile.ts';
import { targetAt } from '../wiring/platform/source.ts';
import { readPlatform } from '../wiring/platform/read.ts';
import { defaultPlatform, findLocalPlatform } from '../wiring/platform/registry.ts';
import { findWiredRoot, readRepoConfig } from '../wiring/repo/config.ts';
import { renderMarketplace, type Marketplace } from './plugin.ts';

export interface BuildRequest {
  cwd: string;
  computer: Computer;
  source?: string;
  ref?: string;
}

export interface Build extends Marketplace {
  /** The platform and its commit; absent for the starter content. */
  from?: { source: string; commit: string };
  sources: Sources;
  findings: Finding[];
}

/** The plugin serves the whole machine, so the user's own platform comes before the one that a repo names. */
function impliedPlatform(cwd: string, computer: Computer): string | undefined {
  const wired = findWiredRoot(cwd);
  const around = wired ? undefined : enclosingPlatform(cwd);
  const own = [around, defaultPlatform(computer)].find((folder) => folder && exists(join(folder, '.git')));
  return own ?? (wired && findLocalPlatform(wired, readRepoConfig(wired), computer));
}

function shippedFile(path: string): Buffer {
  const bytes = readBytes(path);
  if (!bytes) throw new ValoxError(`This copy of Valox lacks ${path}.`, 'Install Valox again.');
  return bytes;
}

function starterLayer(): Layer {
  const folder = join(PACKAGE_ROOT, SHARED_ROOT);
  const files = listFiles(folder).map((path) => ({
    path,
    bytes: shippedFile(join(folder, path)),
    executable: ((stat(join(folder, path))?.mode ?? 0) & 0o100) !== 0,
  }));
  return { kind: 'shared', root: SHARED_ROOT, files };
}

export function describeOrigin({ from }: Build): string {
  return from ? `${from.source} at ${shortId(from.commit)}` : 'the starter content';
}

export async function buildMarketplace({ cwd, computer, ref, ...request }: BuildRequest): Promise<Build> {
  const source = request.source ?? impliedPlatform(cwd, computer);
  if (source === undefined && ref !== undefined) {
    throw new ValoxError('--ref needs a platform, and you have none yet.', 'Name one with --source.');
  }
  const target = source === undefined ? undefined : await targetAt(source, ref, cwd, computer);
  const compiled = target
    ? compilePin(readPlatform(target.folder).pin(target.commit, ''))
    : compileLayers([starterLayer()]);
  // A plugin cannot carry rules, so it needs none.
  const findings = compiled.findings.filter(({ code }) => code !== 'no-rules');
  if (hasErrors(findings)) {
    throw new ValoxError('The plugin cannot be built from these sources.', 'Correct and commit them.', findings);
  }
  const runtime = [...BUILD.files, BUILD_FILE].map((file): FileOutput => ({
    kind: 'file',
    path: `${WIRED.folder}/${file}`,
    content: shippedFile(join(BUNDLE_FOLDER, file)),
  }));
  const uncommitted = (target?.findings ?? [])
    .filter(({ code }) => code === 'platform-uncommitted')
    .map((finding) => ({ ...finding, fix: 'Commit there, then run this command again.' }));
  return {
    ...renderMarketplace(compiled.sources, [...compiled.outputs, ...runtime], BUILD.version),
    from: target && { source: target.checkout ?? target.source, commit: target.commit },
    sources: compiled.sources,
    findings: [...uncommitted, ...findings],
  };
}
