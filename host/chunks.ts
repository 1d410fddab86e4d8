// Runs a program that the build has split into chunks (scripts/chunks.mjs), compiling only those that it asks for.
import { openSync, readSync } from 'node:fs';
import { Script } from 'node:vm';

declare const VALOX_BUILD: object;

type Load = (name: string) => unknown;
type Chunk = (load: Load, folder: string, build: object) => unknown;

/** A chunk's text, or nothing for one of Node's own modules. */
type SourceOf = (name: string) => string | undefined;

/** Where each chunk lies among the bytes that hold several. */
export type Places = Record<string, [start: number, end: number]>;

/** Returns the chunks' `require`. */
export function chunkLoader(sourceOf: SourceOf): Load {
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

export function chunkFile(path: string, places: Places): SourceOf {
  const descriptor = openSync(path, 'r');
  return (name) => {
    if (!Object.hasOwn(places, name)) return undefined;
    const [start, end] = places[name]!;
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, bytes.length, start));
  };
}
