/** Apart from the commands themselves, so that valox.cjs can know their names without bundling them. */
export const COMMAND_NAMES = [
  'init',
  'use',
  'install',
  'adopt',
  'sync',
  'update',
  'uninstall',
  'eject',
  'check',
  'doctor',
  'lint',
  'list',
  'promote',
  'demote',
  'import',
  'pack',
  'marketplace',
  'fleet',
  'guard',
  'approve',
  'undo',
  'log',
  'profile',
  'blueprint',
  'verdict',
  'verify',
  'probe',
  'eval',
  'lessons',
  'score',
  'backtest',
  'completions',
] as const;

/** The first word that is not `help`, an option or the value of -C. */
export function commandNamedIn(argv: readonly string[]): string {
  return argv.find((word, index) => word !== 'help' && !word.startsWith('-') && argv[index - 1] !== '-C') ?? '';
}
