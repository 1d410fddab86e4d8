import { resolve } from 'node:path';
import { attributionLines } from '../core/attribution.ts';
import { error, type Finding } from '../core/findings.ts';
import type { Machine } from '../core/machine.ts';
import { compilePolicy } from '../guards/policy/compile.ts';
import type { Policy } from '../guards/policy/model.ts';
import { readText } from '../host/files.ts';
import { defaultBranchFindings } from './git-hooks/default-branch.ts';
import { secretFindings } from './git-hooks/secrets.ts';
import { stagedFiles } from './git-hooks/staged.ts';
import { policyInForce } from './policy-in-force.ts';
import { whereabouts } from './whereabouts.ts';

function messageFindings(file: string): Finding[] {
  return attributionLines(readText(file) ?? '').map((line) =>
    error('attribution', `The commit message carries AI attribution: ${line.trim().slice(0, 200)}`, {
      fix: 'Commit again without that line.',
    }),
  );
}

async function commitFindings(root: string, policy: Policy): Promise<Finding[]> {
  const staged = stagedFiles(root);
  return [
    ...(policy.gitHooks?.defaultBranch === false ? [] : defaultBranchFindings(root, staged, policy)),
    ...(policy.gitHooks?.secrets === false ? [] : await secretFindings(root, staged)),
  ];
}

/** What one of git's hooks finds. With a damaged policy the defaults hold, so that its repair can be committed. */
export async function checkGitHook(
  name: string,
  args: readonly string[],
  root: string,
  machine: Machine,
): Promise<Finding[]> {
  const { policy } = await policyInForce(whereabouts(machine, root, root, root), async (...files) =>
    compilePolicy(...files),
  );
  if (name === 'pre-commit') return commitFindings(root, policy);
  const checksMessage = name === 'commit-msg' && policy.gitHooks?.attribution !== false;
  return checksMessage && args[0] ? messageFindings(resolve(args[0])) : [];
}
