// dist/valox.js and dist/fleet-worker.js: each runs its entry among the chunks in dist/chunks.js.
import { chunkFile, chunkLoader, type Places } from '../../host/chunks.ts';

declare const ENTRY: string;
/** `builtOn` names the Node that compiled the chunks into dist/chunks.bin. Any other compiles them as it goes. */
declare const chunkIndex: () => { texts: Places; compiled: Places; builtOn: string };

const { texts, compiled, builtOn } = chunkIndex();
const isSameNode = builtOn === [process.version, process.platform, process.arch].join();
const textOf = chunkFile(`${__dirname}/chunks.js`, texts);
const compiledOf = isSameNode ? chunkFile(`${__dirname}/chunks.bin`, compiled) : undefined;

chunkLoader((name) => {
  const text = textOf(name)?.toString();
  return text === undefined ? undefined : { text, compiled: compiledOf?.(name) };
})(ENTRY);
