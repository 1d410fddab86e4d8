import { warning } from '../../core/findings.ts';
import { describeLoosening } from '../../guards/policy/compare.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { IGNORED_CODES } from '../../guards/policy/lock-findings.ts';
import { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import type { DoctorCheck } from '../check.ts';

/** What the machine layer loosens, and what a lock keeps any layer from loosening. A person chose both, so no session is told. */
export const looseningCheck: DoctorCheck = ({ session, compiled, config, computer }) => {
  if (session) return [];
  const files = [...compiled.sources.policies];
  let before = compiled.policy;
  const loosened = readMachineLayer(computer, config.project).sources.policies.flatMap((file) => {
    files.push(file);
    const { policy } = compilePolicy(files);
    const sentences = describeLoosening(before, policy);
    before = policy;
    return sentences.map((sentence) =>
      warning('machine-loosens', `The machine layer loosens this repo's policy. ${sentence}`, {
        path: file.origin.path,
        fix: 'Remove the setting if you do not mean it. A platform forbids it with "locked".',
      }),
    );
  });
  return [...compilePolicy(files).findings.filter(({ code }) => IGNORED_CODES.includes(code)), ...loosened];
};
