import { errorMessage, warning, type Finding } from '../../core/findings.ts';
import { machineServersSetup } from './machine-servers.ts';
import type { Clone, CloneSetup } from './model.ts';
import { gitHooksSetup } from './git-hooks.ts';
import { machineFilesSetup } from './machine-files.ts';

export const CLONE_SETUPS: readonly CloneSetup[] = [gitHooksSetup, machineFilesSetup, machineServersSetup];

/** The committed files are in place by now, so a failure here is a warning that the next sync can clear. */
export function setUpClone(clone: Clone, dryRun: boolean): { changed: string[]; findings: Finding[] } {
  const results = CLONE_SETUPS.map((setup) => {
    try {
      return setup.apply(clone, dryRun);
    } catch (thrown) {
      const message = `This clone's own set-up is incomplete: ${errorMessage(thrown)}`;
      return {
        changed: [],
        findings: [warning('clone-setup', message, { fix: 'Clear the cause, then run `valox sync`.' })],
      };
    }
  });
  return { changed: results.flatMap(({ changed }) => changed), findings: results.flatMap(({ findings }) => findings) };
}
