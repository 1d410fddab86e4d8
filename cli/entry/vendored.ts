// The program in valox.cjs: the commands that a clone needs with nothing installed.
import { COMMAND_NAMES, commandNamedIn } from '../command-names.ts';
import type { CommandTable } from '../command.ts';

const VENDORED_COMMANDS: CommandTable = {
  check: () => import('../commands/check.ts'),
  sync: () => import('../commands/sync.ts'),
  doctor: () => import('../commands/doctor.ts'),
  approve: () => import('../commands/approve.ts'),
  undo: () => import('../commands/undo.ts'),
  profile: () => import('../commands/profile.ts'),
  blueprint: () => import('../commands/blueprint.ts'),
  verdict: () => import('../commands/verdict.ts'),
  verify: () => import('../commands/verify.ts'),
};

export async function main(argv: readonly string[]): Promise<void> {
  const name = COMMAND_NAMES.find((each) => each === commandNamedIn(argv));
  if (name && !VENDORED_COMMANDS[name]) {
    process.exitCode = (await import('./forward.ts')).forwardToInstalled(name, argv);
    return;
  }
  const { runProgram } = await import('../program.ts');
  await runProgram(VENDORED_COMMANDS, argv, ['node .valox/valox.cjs check', 'node .valox/valox.cjs sync']);
}
