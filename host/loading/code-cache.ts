// Loads the runtime's files with V8's compiled form of them, which is kept in VALOX_HOME: compiling them would take
// longer than the rest of a hook call. This runs before the runtime, so it imports nothing from it.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize } from 'node:path';
import { Script } from 'node:vm';
import { ENGINE, readCompiled, writeCompiled } from './compiled.ts';
import { runtimeReader } from './last-good.ts';

/** The folder of hook.cjs. This file is in the runtime folder below it. */
const BUNDLE_FOLDER = dirname(__dirname);
const KEEP_MS = 14 * 24 * 3_600_000;

/** `warmUp` runs the code that is worth keeping compiled, whatever this one call needed. */
export type SaveCache = (warmUp: () => Promise<unknown>) => Promise<void>;

interface Uncached {
  cacheFile: string;
  source: Buffer;
  script: Script;
}

type Wrapped = (module: { exports: object }, require: (name: string) => unknown, folder: string) => void;

async function writeCaches(folder: string, files: Uncached[], warmUp: () => Promise<unknown>): Promise<void> {
  const temporary = join(folder, `${process.pid}.tmp`);
  try {
    mkdirSync(folder, { recursive: true });
    // Fails before the slow part, where nothing can be stored.
    writeFileSync(temporary, '', { mode: 0o600 });
    await warmUp();
    for (const { cacheFile, source, script } of files) writeCompiled(cacheFile, temporary, source, script, 0o600);
    for (const name of readdirSync(folder)) {
      if (Date.now() - statSync(join(folder, name)).mtimeMs > KEEP_MS) rmSync(join(folder, name));
    }
  } catch {
    // Without a cache, the next call is only slower.
  }
}

function damaged(path: string, cause: unknown): Error {
  const repair =
    basename(BUNDLE_FOLDER) === '.valox' ? 'git checkout HEAD -- :/.valox/runtime' : 'valox marketplace install';
  return new Error(`${path} is missing or damaged. Run \`${repair}\`.`, { cause });
}

function cacheFolder(): string | undefined {
  const { env } = process;
  const home = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
  const valoxHome = env.VALOX_HOME || (home && join(home, '.valox'));
  // A home that is itself the repo would put the cache in the work tree.
  return valoxHome && isAbsolute(valoxHome) && valoxHome !== BUNDLE_FOLDER
    ? join(valoxHome, 'cache', 'compiled')
    : undefined;
}

const isHookPart = (path: string): boolean => basename(dirname(path)) === 'hook';

/**
 * Runs that compile different parts of the same files each name a `variant` of their own. A part of the hook loads
 * in the middle of a call, where a `catch` could take its failure for a command's, so that goes to `giveUp`.
 */
export function cachingRequire(
  variant: string,
  giveUp: (thrown: unknown) => never,
): { load: (path: string) => unknown; saveCache: SaveCache } {
  const folder = cacheFolder();
  const readSource = runtimeReader(BUNDLE_FOLDER);
  const modules = new Map<string, object>([[__filename, require(__filename) as object]]);
  const uncached: Uncached[] = [];

  function run(path: string): object {
    const source = readSource(path);
    const cacheFile = `${folder}/${basename(path)}-${source.length}-${ENGINE}-${variant}`;
    const cachedData = folder ? readCompiled(cacheFile, source) : undefined;
    const code = `(function (module, require, __dirname) {${source.toString()}\n})`;
    const script = new Script(code, { filename: path, cachedData });
    if (!cachedData || script.cachedDataRejected) uncached.push({ cacheFile, source, script });
    const module = { exports: {} };
    const required: Record<string, unknown> = {};
    const beside = (name: string): unknown =>
      (required[name] ??= name.startsWith('.') ? load(join(dirname(path), name), path) : require(name));
    (script.runInThisContext() as Wrapped)(module, beside, dirname(path));
    if (Object.keys(module.exports).length === 0) throw new Error('It exports nothing.');
    return module.exports;
  }

  function load(path: string, importer: string = path): unknown {
    try {
      if (!modules.has(path)) modules.set(path, run(path));
      return modules.get(path);
    } catch (thrown) {
      const isNeededToJudge = isHookPart(path) || (isHookPart(importer) && basename(dirname(path)) === 'libraries');
      if (isNeededToJudge) giveUp(damaged(path, thrown));
      throw damaged(path, thrown);
    }
  }

  return {
    // Windows has two separators, and a file known by two names would run twice, each copy with classes of its own.
    load: (path) => load(normalize(path)),
    saveCache: async (warmUp) => (folder && uncached.length > 0 ? writeCaches(folder, uncached, warmUp) : undefined),
  };
}
