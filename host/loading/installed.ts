// Loads the installed CLI's one bundle. Each command's compiled code is kept beside it, and so goes with the installation.
import { accessSync, constants, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { ENGINE, readCompiled, writeCompiled } from './compiled.ts';

type Wrapped = (module: { exports: object }, require: NodeJS.Require, folder: string) => void;

/** The file is one function expression. `saveCache` does nothing where the cache was of use, or cannot be written. */
export function loadInstalled(path: string, command: string): { exports: object; saveCache: () => void } {
  const folder = join(dirname(path), 'compiled');
  const cacheFile = join(folder, `${command}-${ENGINE}`);
  const { size, ctimeMs } = statSync(path);
  const key = Buffer.from(`${size} ${ctimeMs}\n`);
  const cachedData = readCompiled(cacheFile, key);
  const script = new Script(readFileSync(path, 'utf8'), { filename: path, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as Wrapped)(module, require, dirname(path));

  function saveCache(): void {
    if (cachedData && !script.cachedDataRejected) return;
    try {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
      writeCompiled(cacheFile, join(folder, `${process.pid}.tmp`), key, script, 0o644);
    } catch {
      // Without a cache, the next run is only slower.
    }
  }
  return { exports: module.exports, saveCache };
}
