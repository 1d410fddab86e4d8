import { hasErrors } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { checkGitHook } from '../../session/git-hooks/check.ts';
import { findingLines, printLines } from '../reports/output.ts';

/** Gives the exit status for git. */
export async function runGitHook(
  name: string,
  args: readonly string[],
  root: string,
  computer: Computer,
): Promise<number> {
  const findings = await checkGitHook(name, args, root, computer);
  const refused = hasErrors(findings);
  const heading = refused ? [`Valox refused this commit (${name}).`] : [];
  printLines([...heading, ...findings.flatMap(findingLines)], process.stderr);
  return refused ? 1 : 0;
}
