import type { CloneSetup } from './clone-setup.ts';

export const gitHooksSetup: CloneSetup = {
  apply: () => ({ changed: [], findings: [] }),
  remove: () => ({ changed: [] }),
  inspect: () => [],
};
