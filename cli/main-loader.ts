// dist/valox.js and dist/fleet-worker.js: each runs its entry among the chunks in dist/chunks.js.
import { chunkFile, chunkLoader, type Places } from '../host/chunks.ts';

declare const ENTRY: string;
declare const chunkPlaces: () => Places;

chunkLoader(chunkFile(`${__dirname}/chunks.js`, chunkPlaces()))(ENTRY);
