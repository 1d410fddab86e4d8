import { join } from 'node:path';
import { error } from '../../core/findings.ts';
import { whereabouts } from '../../session/call/whereabouts.ts';
import { policyInForce } from '../../session/state/policy-in-force.ts';
import type { DoctorCheck } from '../check.ts';

const FILE = 'policy.yaml';

/** A machine policy that the hook cannot read. What is wrong with the repo's own policy, parity reports. */
export const machinePolicyCheck: DoctorCheck = async ({ root, computer, config, watch }) => {
  for (const folder of ['', `projects/${config.project}`]) watch(join(computer.valoxHome, 'machine', folder, FILE));
  const { policy, problem } = await policyInForce(whereabouts(computer, root, root, root));
  if (!problem?.what.includes(FILE)) return [];
  const effect = policy.failClosed === false ? 'It is not applied' : 'Every tool call is denied';
  return [
    error('machine-policy', `${problem.what}. ${effect} meanwhile.`, { fix: 'Correct that file, or move it away.' }),
  ];
};
