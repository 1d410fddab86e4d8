import { join } from 'node:path';
import { messageOf } from '../core/findings.ts';
import { decodeText } from '../core/text.ts';
import { mergePolicies } from '../guards/policy/merge.ts';
import type { Policy } from '../guards/policy/model.ts';
import { readBytes, readState, readText, writeJson } from '../host/files.ts';
import { BUILD } from '../host/self.ts';
import { fieldsOf } from '../protocols/fields.ts';
import type { Companion, HookContext } from './context.ts';
import { quietly, safeName } from './state.ts';

export interface PolicyInForce {
  policy: Policy;
  /** Why part of it could not be read, and what a person does about that. `policy` is then the rest. */
  problem?: string;
}

type Where = Pick<HookContext, 'machine' | 'wired' | 'dataFolder' | 'valox'>;

function readCompiled({ dataFolder, wired, valox }: Where): PolicyInForce {
  const path = join(dataFolder, 'policy.json');
  const text = quietly(() => readText(path));
  const stored = fieldsOf(text);
  if (stored.version === 1) return { policy: stored as unknown as Policy };
  if (text === undefined && !wired) return { policy: { version: 1 } };
  const fault = Number(stored.version) > 1 ? 'was written by a newer Valox' : 'is missing or damaged';
  const fix = wired ? `${valox} sync --force` : 'valox marketplace install';
  return { policy: { version: 1 }, problem: `${path} ${fault}. Ask the person to run \`${fix}\`` };
}

/** The YAML parser is in valox.cjs, so what it makes of the machine layer's files is cached until they change. */
async function readMachinePolicy(
  { machine, wired }: Where,
  compile: Companion['compilePolicy'],
): Promise<PolicyInForce | undefined> {
  const files = ['', ...(wired ? [`projects/${wired.project}`] : [])].flatMap((folder) => {
    const path = join(machine.valoxHome, 'machine', folder, 'policy.yaml');
    const bytes = readBytes(path);
    const origin = { layer: 'machine', path } as const;
    return bytes ? [{ path: 'policy.yaml', bytes, executable: false, origin }] : [];
  });
  if (files.length === 0) return undefined;
  const key = JSON.stringify(files.map(({ bytes }) => decodeText(bytes)));
  const cache = join(machine.valoxHome, 'cache', `policy-${BUILD.id}-${safeName(wired?.project ?? '_')}.json`);
  const cached = readState<PolicyInForce & { key: string }>(cache);
  if (cached?.key === key) return cached;
  const { policy, findings } = await compile(files);
  const fault = findings.find(({ severity }) => severity === 'error');
  const problem = fault && `${fault.path}: ${fault.message} Ask the person to correct that file`;
  quietly(() => writeJson(cache, { key, policy, problem }));
  return { policy, problem };
}

/** The repo's policy, or the plugin's, with the machine layer's on top. */
export async function policyInForce(where: Where, compile: Companion['compilePolicy']): Promise<PolicyInForce> {
  const base = readCompiled(where);
  try {
    const own = await readMachinePolicy(where, compile);
    return own ? { policy: mergePolicies(base.policy, own.policy), problem: base.problem ?? own.problem } : base;
  } catch (thrown) {
    return { ...base, problem: `the machine layer's policy.yaml cannot be read (${messageOf(thrown)})` };
  }
}
