import { named } from './support/commands.ts';
import type { Guard } from './support/guard.ts';
import { installScope } from './support/packages.ts';

export const globalInstall: Guard = {
  id: 'global-install',
  advice: "Prefer the project's own dependencies or a virtual environment, so that others get it too.",
  run: (run) => installScope(run) === 'global' && `installs for the whole computer with ${named(run)}`,
};
