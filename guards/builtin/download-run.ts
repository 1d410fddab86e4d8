import { usesNetwork } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';

const RUNS_AN_ADDRESS = [
  'mshta ... http://*|https://*',
  'msiexec /i|/package +http://*|https://*',
  'regsvr32 /i=http*',
  'deno run http://*|https://*',
  'uv run http://*|https://*',
];

export default defineGuard({
  id: 'download-run',
  standard: 'deny',
  rank: 100,
  area: usesNetwork,
  advice: 'Use a package manager, or save the script to a file, read it, and ask the user before running it.',
  execute: ({ origin, host }) => origin === 'download' && `runs code downloaded from ${host ?? 'the network'}, unread`,
  run: (run) => matchesCommandTable(run, RUNS_AN_ADDRESS) && `runs code straight from the network with ${named(run)}`,
});
