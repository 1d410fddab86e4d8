import { hasErrors } from '../core/findings.ts';
import type { Machine } from '../core/machine.ts';
import { checkGitHook } from '../session/git-hook-checks.ts';
import { findingLines, printLines } from './output.ts';

/** Gives the exit status for git. */
export async function runGitHook(
  name: string,
  args: readonly string[],
  root: string,
  machine: Machine,
): Promise<number> {
  const findings = await checkGitHook(name, args, root, machine);
  const refused = hasErrors(findings);
  const heading = refused ? [`Valox refused this commit (${name}).`] : [];
  printLines([...heading, ...findings.flatMap(findingLines)], process.stderr);
  return refused ? 1 : 0;
}
