// cli/fleet-worker.js. A thread does the same work as the command that started it, and so uses that one's compiled code.
import { loadInstalled } from '../../host/loading/installed.ts';
import { commandNamedIn } from '../command-names.ts';
import type * as Program from './installed.ts';

const { exports } = loadInstalled(`${__dirname}/program.js`, commandNamedIn(process.argv.slice(2)));
void (exports as typeof Program).serveFleet();
