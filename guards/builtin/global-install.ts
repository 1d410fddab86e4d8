import { installs } from './support/areas.ts';
import { named } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';
import { installScope } from './support/packages.ts';

export default defineGuard({
  id: 'global-install',
  standard: 'warn',
  rank: 250,
  area: installs,
  advice: "Prefer the project's own dependencies or a virtual environment, so that others get it too.",
  run: (run) => installScope(run) === 'global' && `installs for the whole computer with ${named(run)}`,
});
