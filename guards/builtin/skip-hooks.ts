import type { Run } from '../effects/model.ts';
import { runsGit } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { configChange, inFreshRepo, parseGitRun, pointsElsewhere } from './support/git.ts';
import { defineGuard } from './support/guard.ts';
import { inProject } from './support/places.ts';
import { isTemporary } from './support/places.ts';

const RUNS_HOOKS = /^(commit|push|merge|pull|rebase|am|cherry-pick|revert)$/;

const OFF_SWITCHES =
  /^((HUSKY|LEFTHOOK)=(0|false)|(HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|OVERCOMMIT_DISABLE)=(1|true)|(SKIP|LEFTHOOK_EXCLUDE)=.+|GIT_CONFIG_(KEY_\d+|PARAMETERS)=.*core\.hookspath.*)$/i;

const REMOVERS = [
  'pre-commit|prek|lefthook|husky uninstall',
  'overcommit --uninstall',
  'npm|pnpm|yarn version --no-commit-hooks',
  'lerna --no-commit-hooks',
  'cz|git-cz|standard-version|commit-and-tag-version|gt --no-verify',
];

/** These commit through git, so the variables that switch hooks off reach it. */
const COMMITTERS = ['npm|pnpm|yarn version *', 'lerna version|publish', 'cz|git-cz|standard-version|release-it'];

function offSwitch({ env }: Run): string | undefined {
  return Object.keys(env).find((name) => OFF_SWITCHES.test(`${name}=${env[name]?.trim()}`));
}

export default defineGuard({
  id: 'skip-hooks',
  standard: 'deny',
  rank: 60,
  area: runsGit('commit', 'push', 'merge'),
  advice: 'Let the hooks run, and fix what they report. If a hook itself is broken, tell the user.',
  write: ({ path }, scene) =>
    /\/\.secretlintignore$/i.test(path) && inProject(path, scene) && 'changes which files the secret scan skips',
  run(run, scene) {
    const git = parseGitRun(run);
    if (!git) {
      const skips =
        matchesCommandTable(run, REMOVERS) || (matchesCommandTable(run, COMMITTERS) && offSwitch(run) !== undefined);
      return skips && `turns git's hooks off with ${named(run)}`;
    }
    if (git.subcommand === 'commit' && !pointsElsewhere(run) && isTemporary(run.cwd, scene)) return false;
    if (inFreshRepo(run, scene) && !git.options.has('--global', '--system', '-f', '--file')) return false;
    if (configChange(git) === 'core.hookspath') return 'changes where git looks for its hooks';
    const { subcommand, options, config } = git;
    if (!RUNS_HOOKS.test(subcommand) || options.has('--dry-run')) return false;
    if (options.has('--no-verify') || (/^(commit|am)$/.test(subcommand) && options.has('-n')))
      return "skips git's hooks";
    const setting = config.has('core.hookspath') ? 'core.hooksPath' : offSwitch(run);
    return setting && `skips git's hooks by setting ${setting}`;
  },
});
