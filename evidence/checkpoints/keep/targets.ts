// What a call can destroy, from its effects. It errs on the wide side: the end of the call shows what it really did.
import { parseGitRun, type Git } from '../../../guards/builtin/support/git.ts';
import { UNKNOWN, type Effect, type Place, type Run } from '../../../guards/effects/model.ts';
import { resolvePath } from '../../../guards/effects/paths.ts';
import { programKind } from '../../../guards/programs/kinds.ts';
import type { Harm } from '../model.ts';

export interface Target {
  /** As in effects: absolute, and perhaps a glob or partly unknown. */
  path: string;
  harm: Harm;
  /** For a copy or move, where `path` may turn out to be a folder. */
  from?: string;
  /** All of the work tree that `path` lies in. */
  wholeTree?: boolean;
  onlyUncommitted?: boolean;
  /** Ignored files go too. */
  andIgnored?: boolean;
  /** The commit that a reset goes to. */
  resetTo?: string;
  stashes?: boolean;
  branches?: string[];
}

/** An install loses no work, and Valox keeps its own way back. */
const KEEPS_WORK = /^(i|ci|add|install)$|(^|[\\/])valox(\.c?js)?$/;

function gitTargets({ subcommand, options }: Git, { cwd }: Run, place: Place): Target[] {
  const { operands, afterDashes = [] } = options;
  const [verb, object] = operands;
  const forced = options.has('-f', '--force', '--discard-changes');
  const whole = (more: Partial<Target> = {}): Target[] => [
    { path: cwd, harm: 'discard', wholeTree: true, onlyUncommitted: true, ...more },
  ];
  const named = (pathspecs: string[], more: Partial<Target>): Target[] =>
    // A pathspec's `*` also crosses folders, and a colon starts git's own syntax.
    pathspecs.length === 0 || pathspecs.some((spec) => /^:|[*?[]/.test(spec))
      ? whole(more)
      : pathspecs.map((spec) => ({ path: resolvePath(spec, place, cwd), harm: 'discard', ...more }));
  const fromCommit = verb !== undefined && verb !== 'HEAD';
  switch (subcommand) {
    case 'reset':
      if (options.has('--hard') && fromCommit) return whole({ onlyUncommitted: false, resetTo: verb });
      return options.has('--soft') ? [] : whole();
    case 'checkout':
      if (forced && afterDashes.length === 0) return whole();
      if (options.has('-b', '-B', '--orphan')) return [];
      // The first operand may be a commit, which as a path matches nothing.
      return named(operands, { onlyUncommitted: operands.length < 2 || operands.length === afterDashes.length });
    case 'restore':
      return named(operands, { onlyUncommitted: !options.has('-s', '--source') });
    case 'clean': {
      const more = { harm: 'delete', onlyUncommitted: true, andIgnored: options.has('-x', '-X') } as const;
      return options.has('-n', '--dry-run') ? [] : named(operands.length > 0 ? operands : ['.'], more);
    }
    case 'rm':
      return forced ? named(operands, { onlyUncommitted: true }) : [];
    case 'switch':
    case 'checkout-index':
      return forced ? whole() : [];
    case 'read-tree':
      return whole();
    case 'apply':
      return options.has('-R', '--reverse') ? whole() : [];
    case 'stash':
      return verb === 'drop' || verb === 'clear' ? whole({ stashes: true }) : [];
    case 'branch':
      return options.has('-D') || (forced && options.has('-d', '--delete')) ? whole({ branches: operands }) : [];
    case 'worktree':
      return verb === 'remove' && forced && object ? whole({ path: resolvePath(object, place, cwd) }) : [];
    default:
      return options.has('--abort', '--skip') ? whole() : [];
  }
}

function runTargets(run: Run, place: Place): Target[] {
  if (run.remote || run.wrapper || programKind(run) !== 'change') return [];
  const git = parseGitRun(run);
  if (git) return gitTargets(git, run, place);
  // Inline code, a formatter or a script such as `make clean`.
  const keepsWork = [run.program, ...run.args.slice(0, 2)].some((word) => KEEPS_WORK.test(word));
  return keepsWork ? [] : [{ path: run.cwd, harm: 'unknown', wholeTree: true }];
}

export function targetsIn(effects: readonly Effect[], place: Place): Target[] {
  return effects.flatMap((effect): Target[] => {
    switch (effect.kind) {
      case 'run':
        return runTargets(effect, place);
      case 'write':
        return effect.how === 'replace' || effect.how === 'edit'
          ? [{ path: effect.path, harm: 'overwrite', from: effect.from }]
          : [];
      case 'delete':
        return [effect.path, effect.ifEmpty?.path, effect.ifCdFails?.path].flatMap((path) =>
          path === undefined ? [] : { path, harm: 'delete' },
        );
      case 'unparsed':
        return [{ path: UNKNOWN, harm: 'unknown' }];
      default:
        return [];
    }
  });
}
