// Runs a program that the build has split into chunks (scripts/chunks.mjs), compiling only those that it asks for.
import { Script } from 'node:vm';

declare const VALOX_BUILD: object;

type Load = (name: string) => unknown;
type Chunk = (load: Load, folder: string, build: object) => unknown;

/** Returns the chunks' `require`. `sourceOf` gives a chunk's text, or nothing for one of Node's own modules. */
export function chunkLoader(sourceOf: (name: string) => string | undefined): Load {
  const loaded = new Map<string, unknown>();
  return function load(name) {
    if (loaded.has(name)) return loaded.get(name);
    const source = sourceOf(name);
    if (source === undefined) return require(name) as unknown;
    const chunk = new Script(source, { filename: name }).runInThisContext() as Chunk;
    loaded.set(name, chunk(load, __dirname, VALOX_BUILD));
    return loaded.get(name);
  };
}
