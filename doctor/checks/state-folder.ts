import { dirname } from 'node:path';
import { warning } from '../../core/findings.ts';
import { unwritableState } from '../../host/state-folder.ts';
import type { DoctorCheck } from '../check.ts';

/** The guards need no state, but the finish gates, approvals and the log do. */
export const stateFolderCheck: DoctorCheck = ({ computer, watch }) => {
  const problem = unwritableState(computer);
  if (!problem) return [];
  [computer.valoxHome, dirname(computer.valoxHome)].forEach(watch);
  const message = `${problem.message} The guards work, but the finish gates, approvals and the log do not.`;
  return [warning('no-state-folder', message, { fix: problem.fix })];
};
