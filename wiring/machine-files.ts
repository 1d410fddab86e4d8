import type { CloneSetup } from './clone-setup.ts';

export const machineFilesSetup: CloneSetup = {
  apply: () => ({ changed: [], findings: [] }),
  remove: () => ({ changed: [] }),
  inspect: () => [],
};
