// Runs a program that the build has split into chunks (scripts/chunks.mjs), compiling only those that it asks for.
import { openSync, readSync } from 'node:fs';
import { Script } from 'node:vm';

declare const VALOX_BUILD: object;

type Load = (name: string) => unknown;
type Chunk = (load: Load, folder: string, build: object) => unknown;

/** Nothing for one of Node's own modules. `compiled` is V8's form of the text, which it ignores if it does not fit. */
type SourceOf = (name: string) => { text: string; compiled?: Buffer } | undefined;

/** Where each chunk lies among the bytes that hold several. */
export type Places = Record<string, [start: number, end: number]>;

/** Returns the chunks' `require`. */
export function chunkLoader(sourceOf: SourceOf): Load {
  const loaded = new Map<string, unknown>();
  return function load(name) {
    if (loaded.has(name)) return loaded.get(name);
    const source = sourceOf(name);
    if (source === undefined) return require(name) as unknown;
    const chunk = new Script(source.text, { filename: name, cachedData: source.compiled }).runInThisContext() as Chunk;
    loaded.set(name, chunk(load, __dirname, VALOX_BUILD));
    return loaded.get(name);
  };
}

/** Reads one chunk at a time from a file that holds many. */
export function chunkFile(path: string, places: Places): (name: string) => Buffer | undefined {
  const descriptor = openSync(path, 'r');
  return (name) => {
    if (!Object.hasOwn(places, name)) return undefined;
    const [start, end] = places[name]!;
    const bytes = Buffer.allocUnsafe(end - start);
    return readSync(descriptor, bytes, 0, bytes.length, start) === bytes.length ? bytes : undefined;
  };
}
