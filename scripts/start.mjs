// `npm start -- <command>`: build if needed, then run the CLI from the folder where npm was typed.
import './ready.mjs';
import { fileURLToPath } from 'node:url';

const entry = new URL('../dist/valox.js', import.meta.url);
process.chdir(process.env.INIT_CWD ?? process.cwd());
process.argv[1] = fileURLToPath(entry);
await import(entry.href);
