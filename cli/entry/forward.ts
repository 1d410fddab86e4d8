// A repo's own copy of Valox has only the commands that a clone needs. It hands the others to this machine's full Valox,
// so that a fix such as `node .valox/valox.cjs update` runs as printed even where `valox` is not on PATH.
import { currentComputer } from '../../host/computer.ts';
import { runAttached } from '../../host/process/attached.ts';
import { rememberedInstallation } from '../../wiring/platform/registry.ts';
import { findingLines, printLines } from '../reports/output.ts';

export function forwardToInstalled(name: string, argv: readonly string[]): number {
  const entry = rememberedInstallation(currentComputer());
  if (entry) return runAttached(process.execPath, [entry, ...argv]);
  const message = `"${name}" needs the full Valox, and this repo's copy knows of none on this machine.`;
  printLines(
    findingLines({
      severity: 'error',
      code: 'not-installed',
      message,
      fix: `Install Valox and run \`valox ${name}\`, or ask whoever looks after this repo's rules.`,
    }),
    process.stderr,
  );
  return 2;
}
