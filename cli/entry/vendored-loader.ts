// The readable part of valox.cjs. The program (cli/entry/vendored.ts) follows it, compressed: see adr/0006-bundles.md.
import { brotliDecompressSync } from 'node:zlib';
import { chunkLoader, type Places } from '../../host/chunks.ts';
import type * as Program from './vendored.ts';

/** Chunks that are compressed together: where each lies in the text, and that text as Brotli in base64. */
interface Pack {
  places: Places;
  data: string;
  text?: Buffer;
}

declare const packedChunks: () => Pack[];

const packs = packedChunks();

function sourceOf(name: string): { text: string } | undefined {
  const pack = packs.find(({ places }) => Object.hasOwn(places, name));
  if (!pack) return undefined;
  pack.text ??= brotliDecompressSync(Buffer.from(pack.data, 'base64'), { chunkSize: 1 << 20 });
  return { text: pack.text.toString('utf8', ...pack.places[name]!) };
}

const program = chunkLoader(sourceOf)('vendored.js') as typeof Program;

export const { companion } = program;

if (require.main?.filename === __filename) void program.main(process.argv.slice(2));
