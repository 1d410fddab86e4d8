import { join } from 'node:path';
import { errorMessage } from '../../core/findings.ts';
import { mergeUnderLocks } from '../../guards/policy/locks.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { asFields } from '../../protocols/fields.ts';
import type { HookContext } from '../call/context.ts';
import { fromMachineLayer } from './machine-cache.ts';
import { readDataFile } from './repo-data.ts';

export interface PolicyInForce {
  policy: Policy;
  /** Why part of it could not be read, and what a person does about that. `policy` is then the rest. */
  problem?: { what: string; fix: string };
}

const CORRECT = 'correct that file';

type Where = Pick<HookContext, 'computer' | 'root' | 'wired' | 'dataFolder' | 'valox'>;

function readCompiled(where: Where): PolicyInForce {
  const { dataFolder, wired, valox } = where;
  const path = join(dataFolder, 'policy.json');
  const text = readDataFile(where, 'policy.json');
  const stored = asFields(text);
  if (stored.version === 1 || stored.version === 2) return { policy: stored as unknown as Policy };
  if (text === undefined && !wired) return { policy: { version: 1 } };
  const fault = Number(stored.version) > 2 ? 'was written by a newer Valox' : 'is missing or damaged';
  const fix = wired ? `${valox} sync --force` : 'valox marketplace install';
  return { policy: { version: 1 }, problem: { what: `${path} ${fault}`, fix: `run \`${fix}\`` } };
}

/** The repo's policy, or the plugin's, with the machine layer's on top. */
export async function policyInForce(where: Where): Promise<PolicyInForce> {
  const base = readCompiled(where);
  try {
    const own = await fromMachineLayer(where, 'policy.yaml', null, async (files) => {
      const { compilePolicy } = await import('../../guards/policy/compile.ts');
      const { policy, findings } = compilePolicy(files);
      const fault = findings.find(({ severity }) => severity === 'error');
      return { policy, problem: fault && { what: `${fault.path}: ${fault.message.replace(/\.$/, '')}`, fix: CORRECT } };
    });
    return own
      ? { policy: mergeUnderLocks(base.policy, own.policy, true), problem: base.problem ?? own.problem }
      : base;
  } catch (thrown) {
    return {
      ...base,
      problem: { what: `the machine layer's policy.yaml cannot be read (${errorMessage(thrown)})`, fix: CORRECT },
    };
  }
}
