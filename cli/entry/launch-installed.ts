// valox.js. The program is cli/entry/installed.ts.
import { loadInstalled } from '../../host/loading/installed.ts';
import { COMMAND_NAMES, commandNamedIn } from '../command-names.ts';
import type * as Program from './installed.ts';

const argv = process.argv.slice(2);
const asksForHelp = argv.some((word) => ['help', '--help', '-h'].includes(word));
const command = asksForHelp ? undefined : COMMAND_NAMES.find((name) => name === commandNamedIn(argv));
const { exports, saveCache } = loadInstalled(`${__dirname}/cli/program.js`, command ?? 'help');

// A command that could not run has compiled too little to be worth keeping.
process.once('exit', (code) => code < 2 && saveCache());
void (exports as typeof Program).runCommand();
