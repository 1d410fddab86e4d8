import type { Run } from '../effects/model.ts';
import { parseOptions } from '../effects/options.ts';
import { installs } from './support/areas.ts';
import { named } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';
import { installScope } from './support/packages.ts';

/** `npx tsc` runs what the project has; `npx -y x` and `npx x@2` fetch. */
function fetchesToRun({ program, args }: Run): boolean {
  if (program !== 'npx' && program !== 'bunx') return false;
  const options = parseOptions(args, '-p= --package= -c=', true);
  return options.has('-y', '--yes', '-p', '--package') || /.@|^create-/.test(options.operands[0] ?? '');
}

export default defineGuard({
  id: 'install',
  standard: 'off',
  rank: 260,
  area: installs,
  advice: 'Check its name and that the project needs it.',
  run: (run) => (installScope(run) !== undefined || fetchesToRun(run)) && `adds a package with ${named(run)}`,
});
