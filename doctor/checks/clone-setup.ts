import { CLONE_SETUPS } from '../../wiring/clone.ts';
import type { DoctorCheck } from '../check.ts';

/** What git does not carry to a clone: its git hooks, and the machine layer's files. */
export const cloneSetupCheck: DoctorCheck = ({ root, config, compiled, machine, watch }) => {
  const clone = {
    root,
    machine,
    project: config.project,
    agents: config.agents,
    sources: compiled.sources,
    policy: compiled.policy,
  };
  return CLONE_SETUPS.flatMap((setup) => setup.inspect(clone, watch));
};
