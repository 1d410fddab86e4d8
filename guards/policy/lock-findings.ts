// What a person is told about locks.
import { error, warning, type Finding } from '../../core/findings.ts';
import type { ParsedYaml } from '../../core/formats/yaml.ts';
import type { LayeredFile } from '../../core/sources/model.ts';
import { didYouMean } from '../../core/suggest.ts';
import { policyGuardIds } from './ids.ts';
import { LOCKABLE_CHECKS, respectLocks } from './locks.ts';
import type { Policy } from './model.ts';

export interface PolicyLayer {
  file: LayeredFile;
  policy: Policy;
  lineOf: ParsedYaml['lineOf'];
  /** Each guard that an `allow` entry names, with the entry's place in the file. */
  lifted: { id: string; index: number }[];
}

/** `locked` is a later layer's attempt, which fails `lint`. `locked-by-pack` was written before the pack came. */
export const IGNORED_CODES = ['locked', 'locked-by-pack'];

/** The layer as far as the locks of `locking` let it apply, and a warning for each setting that they do not. */
export function underLocks(
  locking: Policy,
  layer: PolicyLayer,
  code: 'locked' | 'locked-by-pack',
): { layer: PolicyLayer; findings: Finding[] } {
  const { origin } = layer.file;
  const { allowed, ignored } = respectLocks(locking, layer.policy, origin.layer === 'machine');
  const findings = ignored.map(({ keys, lock }) =>
    warning(
      code,
      `The setting "${keys.join('.')}" is ignored: it loosens "${lock}", which ${locking.locked?.[lock]} locks.`,
      {
        path: origin.path,
        line: layer.lineOf(keys),
        fix: 'Remove the setting, or ask the owner of the lock.',
      },
    ),
  );
  return { layer: { ...layer, policy: allowed }, findings };
}

export function unknownLocks({ file, policy, lineOf }: PolicyLayer, merged: Policy): Finding[] {
  const known = [...policyGuardIds(merged), ...LOCKABLE_CHECKS];
  const report = file.origin.layer === 'machine' ? warning : error;
  return Object.keys(policy.locked ?? {})
    .filter((id) => !known.includes(id))
    .map((id) =>
      report('unknown-lock', `"locked" names "${id}", which is not a guard or a gate.${didYouMean(id, known)}`, {
        path: file.origin.path,
        line: lineOf(['locked']),
        fix: `Correct it. A source is written with its folder, as in rules/${id}.`,
      }),
    );
}
