// Runs a bundle from V8's compiled form of it. This runs before the bundle, so it imports nothing that the bundle has.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

declare const VALOX_BUILD: { id: string };

const KEEP_MS = 14 * 24 * 3_600_000;

/** `warmUp` runs the code that is worth keeping compiled, whatever this one call needed. */
export type BeforeExit = (warmUp: () => Promise<unknown>) => Promise<void>;

type Program = (
  load: (name: string) => unknown,
  folder: string,
  module: { exports: { run?: (beforeExit: BeforeExit) => void } },
) => void;

/** V8 does not check its data for damage, and may crash on it. So the file holds it twice, and the halves must agree. */
function readCache(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const half = bytes.subarray(0, bytes.length / 2);
    return half.length > 0 && half.equals(bytes.subarray(half.length)) ? half : undefined;
  } catch {
    return undefined;
  }
}

async function writeCache(folder: string, path: string, make: () => Promise<Buffer>): Promise<void> {
  const temporary = `${path}.${process.pid}`;
  try {
    mkdirSync(folder, { recursive: true });
    // Fails before the slow part, where nothing can be stored.
    writeFileSync(temporary, '', { mode: 0o600 });
    const data = await make();
    writeFileSync(temporary, Buffer.concat([data, data]));
    renameSync(temporary, path);
    for (const name of readdirSync(folder)) {
      if (Date.now() - statSync(`${folder}/${name}`).mtimeMs > KEEP_MS) rmSync(`${folder}/${name}`);
    }
  } catch {
    // Without a cache, the next call is only slower.
  }
}

const loaded: Record<string, unknown> = {};

/** A bundle asks for `node:path` once for each of its source files, and `require` is slow to say the same again. */
function loadOnce(name: string): unknown {
  return (loaded[name] ??= require(name));
}

export function runCompiled(source: string, variant: string): void {
  const { env } = process;
  const home = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
  const valoxHome = env.VALOX_HOME || (home && `${home}/.valox`);
  const folder = `${valoxHome}/cache/compiled`;
  const path = `${folder}/${VALOX_BUILD.id}-${source.length}-${process.version}-${process.arch}-${variant}`;
  const cachedData = valoxHome ? readCache(path) : undefined;
  const script = new Script(source, { filename: __filename, cachedData });
  const module: Parameters<Program>[2] = { exports: {} };
  (script.runInThisContext() as Program)(loadOnce, __dirname, module);
  module.exports.run?.(async (warmUp) => {
    if (!valoxHome || (cachedData && !script.cachedDataRejected)) return;
    await writeCache(folder, path, () => warmUp().then(() => script.createCachedData()));
  });
}
