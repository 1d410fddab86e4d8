import { type Run, UNKNOWN } from '../effects/model.ts';
import { pushes } from './support/areas.ts';
import { parseGitRun, parsePush, pushedRefspecs } from './support/git.ts';
import { defineGuard, earlier, type Scene } from './support/guard.ts';
import { wildcardMatches } from './support/wildcard.ts';

const USUAL = ['main', 'master'];

function protectedBranches(folder: string, scene: Scene): string[] {
  if (scene.policy.defaultBranch) return [scene.policy.defaultBranch];
  const branch = scene.defaultBranch(folder) ?? 'main';
  return USUAL.includes(branch) ? [branch, ...USUAL] : [branch];
}

/** The branch that is checked out by the time of `push`, since the same call may switch first. */
function branchAt(push: Run, scene: Scene): string | undefined {
  let branch = scene.currentBranch(push.cwd);
  let previous: string | undefined;
  for (const effect of earlier(push, scene)) {
    const git = effect.kind === 'run' && effect.cwd === push.cwd ? parseGitRun(effect) : undefined;
    if (!git) continue;
    const { subcommand, options } = git;
    let next: string | undefined;
    if (subcommand === 'branch' && options.has('-m', '-M') && options.operands.length === 1) next = options.operands[0];
    if ((subcommand === 'checkout' || subcommand === 'switch') && !options.afterDashes?.length) {
      const created = options.value('-b', '-B', '-c', '-C', '--create', '--force-create', '--orphan');
      next = created ?? (options.operands.length === 1 ? options.operands[0] : undefined);
    }
    if (next !== undefined) [previous, branch] = [branch, next === '-' ? previous : next];
  }
  return branch;
}

const NAMES_CURRENT_BRANCH =
  /^(branch --show-current|rev-parse --abbrev-ref (HEAD|@)|symbolic-ref (-q )?(--short )?HEAD)$/;

/** The branch in `git push origin "$(git branch --show-current)"`. */
function lookedUpBranch(push: Run, scene: Scene): string | undefined {
  const captured = earlier(push, scene).findLast(
    (effect): effect is Run =>
      effect.kind === 'run' && effect.program === 'git' && NAMES_CURRENT_BRANCH.test(effect.args.join(' ')),
  );
  return captured && branchAt(captured, scene);
}

export default defineGuard({
  id: 'push-main',
  standard: 'deny',
  rank: 50,
  area: pushes,
  advice:
    'Push a branch (`git switch -c NAME`, then `git push -u origin NAME`) and propose a pull request. A person who works on that branch can set `workflow: trunk` in policy.yaml.',
  run(run, scene) {
    const push = parsePush(run);
    if (!push || push.operands[0] === '.') return false;
    const refspecs = pushedRefspecs(push);
    if (refspecs[0] === 'tag' && refspecs.length === 2) return false;
    if (push.has('--all', '--branches')) refspecs.push('*');
    if (refspecs.length === 0 && !push.has('--tags')) refspecs.push('HEAD');
    const targets = refspecs.map((refspec) => {
      const target = refspec === ':' ? '*' : refspec.replace(/^\+|^.*:/, '').replace(/^(refs\/)?heads\//, '');
      if (target === UNKNOWN && !refspec.startsWith('HEAD:')) return lookedUpBranch(run, scene);
      return target === 'HEAD' || target === '@' ? branchAt(run, scene) : target;
    });
    const hit = protectedBranches(run.cwd, scene).find((branch) =>
      targets.some((target) => target !== undefined && wildcardMatches(target, branch)),
    );
    return hit && `pushes straight to ${hit}`;
  },
  mcp({ name, input }, scene) {
    const commits = /^(push_files|create_or_update_file|delete_file)$/.test(name) && typeof input.branch === 'string';
    const hit = commits && protectedBranches(scene.root, scene).find((branch) => branch === input.branch);
    return hit && `commits straight to ${hit}`;
  },
});
