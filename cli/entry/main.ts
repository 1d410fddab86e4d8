import { ALL_COMMANDS } from '../all-commands.ts';
import { runProgram } from '../program.ts';

void runProgram(ALL_COMMANDS, process.argv.slice(2), [
  'valox install path/to/repo',
  'valox check',
  'valox update --help',
]);
