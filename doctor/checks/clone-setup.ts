import { CLONE_SETUPS } from '../../wiring/clone/set-up.ts';
import type { DoctorCheck } from '../check.ts';

/** What git does not carry to a clone: its git hooks, and the machine layer's files. */
export const cloneSetupCheck: DoctorCheck = ({ root, config, compiled, computer, watch }) => {
  const clone = {
    root,
    computer,
    project: config.project,
    agents: config.agents,
    sources: compiled.sources,
    policy: compiled.policy,
  };
  return CLONE_SETUPS.flatMap((setup) => setup.inspect(clone, watch));
};
