import type { GitFolder } from '../../host/git/folder.ts';
import { git } from '../../host/git/run.ts';
import { objectVariables } from './take.ts';

/**
 * The paths in which each of `trees` differs from `present`, from one run of git. A tree is left out of the answer
 * where it can no longer be read, as after `git gc`.
 */
export function differences(
  repo: GitFolder,
  stores: readonly string[],
  trees: readonly string[],
  present: string,
): Map<string, string[]> {
  const found = new Map<string, string[]>([[present, []]]);
  const others = [...new Set(trees)].filter((tree) => tree !== present);
  if (others.length === 0) return found;
  let output: string;
  try {
    output = git(repo.workTree, ['diff-tree', '--stdin', '-r', '-z', '--name-only', '--ignore-submodules=none'], {
      env: objectVariables(repo, ...stores),
      input: others.map((tree) => `${tree} ${present}\n`).join(''),
    });
  } catch {
    // One lost folder ends the whole run.
    return others.length === 1
      ? found
      : new Map(others.flatMap((tree) => [...differences(repo, stores, [tree], present)]));
  }
  const [, ...parts] = output.split(new RegExp(`([\\da-f]{${present.length}}) ${present}\\n`));
  for (let at = 0; at < parts.length; at += 2) found.set(parts[at]!, parts[at + 1]!.split('\0').filter(Boolean));
  return found;
}
