import type { COMMAND_NAMES } from './command-names.ts';
import type { CommandTable } from './command.ts';

/** Every command, in the order of `--help`. */
export const ALL_COMMANDS: Record<(typeof COMMAND_NAMES)[number], CommandTable[string]> = {
  init: () => import('./commands/init.ts'),
  install: () => import('./commands/install.ts'),
  sync: () => import('./commands/sync.ts'),
  update: () => import('./commands/update.ts'),
  uninstall: () => import('./commands/uninstall.ts'),
  check: () => import('./commands/check.ts'),
  doctor: () => import('./commands/doctor.ts'),
  lint: () => import('./commands/lint.ts'),
  list: () => import('./commands/list.ts'),
  promote: () => import('./commands/promote.ts'),
  demote: () => import('./commands/demote.ts'),
  import: () => import('./commands/import.ts'),
  pack: () => import('./commands/pack.ts'),
  marketplace: () => import('./commands/marketplace.ts'),
  fleet: () => import('./commands/fleet.ts'),
  guard: () => import('./commands/guard.ts'),
  approve: () => import('./commands/approve.ts'),
  log: () => import('./commands/log.ts'),
  profile: () => import('./commands/profile.ts'),
  blueprint: () => import('./commands/blueprint.ts'),
  verdict: () => import('./commands/verdict.ts'),
  verify: () => import('./commands/verify.ts'),
  probe: () => import('./commands/probe.ts'),
  eval: () => import('./commands/eval.ts'),
  lessons: () => import('./commands/lessons.ts'),
  score: () => import('./commands/score.ts'),
  backtest: () => import('./commands/backtest.ts'),
  completions: () => import('./commands/completions.ts'),
};
