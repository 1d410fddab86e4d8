/** By task, as `--help` lists them. Apart from the commands, so that valox.cjs can know their names without bundling them. */
export const COMMANDS_BY_TASK = {
  'Every day': ['install', 'check', 'update', 'sync', 'doctor', 'undo', 'approve'],
  'Many repos': ['adopt', 'fleet', 'use'],
  'Writing rules': ['init', 'list', 'lint', 'import', 'pack', 'promote', 'demote'],
  'Guarding and verifying': ['guard', 'log', 'profile', 'blueprint', 'verify', 'verdict'],
  'Testing that rules work': ['probe', 'eval', 'score', 'backtest', 'lessons'],
  'Set-up and removal': ['marketplace', 'completions', 'eject', 'uninstall'],
} as const;

export const COMMAND_NAMES = Object.values(COMMANDS_BY_TASK).flat();

/** The first word that is not `help`, an option or the value of -C. */
export function commandNamedIn(argv: readonly string[]): string {
  return argv.find((word, index) => word !== 'help' && !word.startsWith('-') && argv[index - 1] !== '-C') ?? '';
}
