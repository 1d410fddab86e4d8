import type { Run } from '../../effects/model.ts';
import { matchesCommandTable } from './commands.ts';

const EDITORS = [
  'reg add|delete|import|restore|load|unload|copy',
  'set-itemproperty|new-itemproperty|remove-itemproperty|rename-itemproperty|clear-itemproperty|copy-itemproperty',
  'new-item|set-item|remove-item|rename-item|move-item|copy-item|clear-item',
  '[microsoft.win32.registry]::setvalue',
];

const KEY = /^(-\w+:)?(microsoft\.powershell\.core\\)?(registry::|hk(lm|cu|cr|u|cc)(:|\\|$)|hkey_)/i;

/** For a run that changes the Windows registry: its arguments, in lower case, with backslashes. */
export function registryChange(run: Run): { text: string; removes: boolean } | undefined {
  if (!matchesCommandTable(run, EDITORS) || (run.program !== 'reg' && !run.args.some((arg) => KEY.test(arg))))
    return undefined;
  // PowerShell takes its parameters in any order, and the guards expect a value after its name.
  const value = run.args.findIndex((arg) => /^-value$/i.test(arg));
  const args = value < 0 ? run.args : [...run.args.toSpliced(value, 2), ...run.args.slice(value, value + 2)];
  const text = args
    .map((arg) => (arg[0] === '/' ? arg : arg.replace(/[\\/]+/g, '\\')))
    .join(' ')
    .toLowerCase();
  return { text, removes: /^(remove|clear)-/.test(run.program) || text.startsWith('delete ') };
}
