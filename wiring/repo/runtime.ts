// The copy of Valox that a wired repo commits, and whether it is this build's.
import { createHash } from 'node:crypto';
import { join, posix } from 'node:path';
import { error, type Finding } from '../../core/findings.ts';
import { quietly } from '../../core/quietly.ts';
import { manifestPaths, withoutCheckoutCr, type Manifest } from '../../core/repo/manifest.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { decodeText } from '../../core/text.ts';
import { realPath } from '../../host/files.ts';
import { buildsNamedIn, readCommitted, runtimeReader } from '../../host/loading/last-good.ts';
import { BUILD, BUNDLE_FOLDER } from '../../host/self.ts';
import type { RepoDisk } from './disk.ts';

export interface Runtime {
  /** The version and the id, as `.valox.json` records them. */
  build: string;
  /** By path in the repo. */
  files: Map<string, Buffer>;
}

type Read = (path: string) => Uint8Array | undefined;

const ownPaths = (): string[] => BUILD.files.map((file) => `${WIRED.folder}/${file}`);

/** The files at `paths`, if they are one of `builds`. A build's id is the hash of its files (see scripts/runtime/build.mjs). */
function readRuntime(paths: readonly string[], read: Read, builds: readonly string[]): Runtime | undefined {
  const files = new Map(paths.toSorted().map((path) => [path, withoutCheckoutCr(read(path) ?? Buffer.alloc(0))]));
  const hash = createHash('sha256');
  for (const bytes of files.values()) hash.update(bytes);
  const id = hash.digest('hex').slice(0, 16);
  const build = builds.find((each) => each.endsWith(`+${id}`));
  return build === undefined ? undefined : { build, files };
}

const isOwnCopy = (root: string): boolean => realPath(BUNDLE_FOLDER) === realPath(join(root, WIRED.folder));
const readBundled = runtimeReader(BUNDLE_FOLDER);
const readOwnFile: Read = (path) => quietly(() => readBundled(join(BUNDLE_FOLDER, posix.relative(WIRED.folder, path))));

let intact: Runtime | undefined;

/** This build's runtime, unless its files were touched. */
function shippedRuntime(): Runtime | undefined {
  return (intact ??= readRuntime(ownPaths(), readOwnFile, BUILD.recorded));
}

/** A repo's own copy of Valox falls back on the last commit, where its files or its recorded build were touched. */
export function runtimeFor(root: string): Runtime | undefined {
  if (shippedRuntime() || !BUILD.vendored) return shippedRuntime();
  const readHead: Read = (path) => readCommitted(root, 'HEAD', path);
  const committedBuilds = buildsNamedIn(decodeText(readHead(WIRED.config) ?? Buffer.alloc(0)));
  return readRuntime(ownPaths(), readOwnFile, committedBuilds) ?? readRuntime(ownPaths(), readHead, BUILD.recorded);
}

/** Whether this build can say what the repo's files should be. The repo's own copy always can, whatever .valox.json claims. */
export function renderedByThisBuild(disk: RepoDisk, recordedBuild: string): boolean {
  if (BUILD.recorded.includes(recordedBuild) || isOwnCopy(disk.root)) return true;
  return readRuntime(ownPaths(), (path) => disk.read(path), BUILD.recorded) !== undefined;
}

/** The runtime that the repo holds, if it is as `build` made it. It is read and never run. */
export function runtimeInRepo(disk: RepoDisk, manifest: Manifest, build: string): Runtime | undefined {
  return readRuntime(manifestPaths(manifest).filter(isRuntimePath), (path) => disk.read(path), [build]);
}

export function isRuntimePath(path: string): boolean {
  return path === WIRED.hook || path === WIRED.cli || path.startsWith(`${WIRED.runtime}/`);
}

export function tamperedRuntime(): Finding {
  const fix = 'Restore them from an earlier commit, or run `valox sync --force` with an installed Valox.';
  const message = `${WIRED.hook}, ${WIRED.cli} and ${WIRED.runtime}/ are not the build that ${WIRED.config} names.`;
  return error('edited', message, { path: WIRED.hook, fix });
}
