import { readFileSync } from 'node:fs';
import { caseCall, caseSituation } from '../../guards/cases/case.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { decide } from '../../guards/policy/decide.ts';

export const STANDARD = { version: 1 };
export const STRICT = { version: 1, preset: 'strict' };

/** Decides a case, or a bash command, on the cases' imagined computer with `changes` to it. */
export function judge(call, policy = STANDARD, changes = {}) {
  const row = typeof call === 'string' ? { shell: 'bash', command: call } : call;
  const situation = { ...caseSituation(row), ...changes };
  const decision = decide(deriveEffects(caseCall(row), situation.place), situation, policy);
  return { ...decision, guards: decision.fired.map(({ guard }) => guard) };
}

/** A disk that holds these files of the project. */
export function diskWith(files) {
  const readText = (path) => files[path.replace('/home/dev/project/', '')];
  return { disk: { readText, exists: (path) => readText(path) !== undefined } };
}

const ORIGINS = [
  { layer: 'shared', path: 'shared/policy.yaml' },
  { layer: 'project', path: 'consumers/shop/policy.yaml' },
  { layer: 'machine', path: 'machine/policy.yaml' },
];

/** Compiles the shared, project and machine layers' files. */
export function compile(...texts) {
  return compilePolicy(
    texts.map((text, at) => ({
      path: 'policy.yaml',
      bytes: Buffer.from(text),
      executable: false,
      origin: ORIGINS[at],
    })),
  );
}

export function policyOf(...texts) {
  const { policy, findings } = compile(...texts);
  if (findings.length > 0) throw new Error(JSON.stringify(findings));
  return policy;
}

export function readRows(path) {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
