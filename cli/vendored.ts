// The entry of valox.cjs: the commands that a clone needs with nothing installed, and the parts that hook.cjs borrows.
import type { CommandTable } from './command.ts';

export { companion } from './companion.ts';

const VENDORED_COMMANDS: CommandTable = {
  check: () => import('./commands/check.ts'),
  sync: () => import('./commands/sync.ts'),
  doctor: () => import('./commands/doctor.ts'),
  approve: () => import('./commands/approve.ts'),
  profile: () => import('./commands/profile.ts'),
  blueprint: () => import('./commands/blueprint.ts'),
  verdict: () => import('./commands/verdict.ts'),
  verify: () => import('./commands/verify.ts'),
};

if (require.main?.filename === __filename) {
  void import('./program.ts').then(({ runProgram }) =>
    runProgram(VENDORED_COMMANDS, process.argv.slice(2), ['node .valox/valox.cjs check', 'node .valox/valox.cjs sync']),
  );
}
