// One spelling for commands that mean the same, so that `npm run -s test` is seen to be `npm test`.
import type { Shell } from '../../core/hooks/events.ts';
import { deriveEffects } from '../effects/index.ts';
import type { Effect, Place, Run } from '../effects/model.ts';
import { baseName } from '../effects/paths.ts';

const SCRIPT_RUNNERS = ['npm', 'pnpm', 'yarn', 'bun'];
const SHELLS = ['sh', 'bash', 'zsh', 'dash'];
const NOISE = ['--', '-s', '--silent', '-q', '--quiet', '--verbose', '--no-color', '--no-pager'];
const PLACE_OPTIONS = ['--prefix', '-C', '--dir', '--cwd', '-w', '--workspace', '--filter', '-F'];

/** The programs that do a call's work, without the wrappers that start them. */
export function runEffects(effects: readonly Effect[]): Run[] {
  return effects.filter((effect): effect is Run => effect.kind === 'run' && !effect.wrapper);
}

export function runsIn(command: string, shell: Shell, place: Place): Run[] {
  return runEffects(deriveEffects({ tool: 'shell', kind: 'shell', shell, command }, place));
}

export function isScriptRunner(program: string): boolean {
  return SCRIPT_RUNNERS.includes(program);
}

/** Puts the script's name first: `npm --prefix web run t` becomes `test --prefix web`. */
function scriptWords(args: string[]): string[] {
  const isName = (arg: string, at: number): boolean => arg[0] !== '-' && !PLACE_OPTIONS.includes(args[at - 1] ?? '');
  const first = args.findIndex(isName);
  const viaRun = ['run', 'run-script'].includes(args[first] ?? '');
  const at = viaRun ? args.findIndex((arg, index) => index > first && isName(arg, index)) : first;
  if (at < 0) return args;
  const name = ['t', 'tst'].includes(args[at]!) ? 'test' : args[at]!;
  return [name, ...args.filter((_, index) => index !== at && index !== first)];
}

export function runWords({ program, args }: Pick<Run, 'program' | 'args'>): string[] {
  const rest = args.filter((arg) => !NOISE.includes(arg)).map((arg) => arg.replace(/^\.[\\/](?=[^.])/, ''));
  if (program === 'yarn' && rest[0] === 'workspace') rest[0] = '--workspace';
  if (isScriptRunner(program)) return [program, ...scriptWords(rest)];
  const script = SHELLS.includes(program) ? rest.findIndex((arg) => arg[0] !== '-') : -1;
  return script < 0 ? [program, ...rest] : [baseName(rest[script]!).toLowerCase(), ...rest.slice(script + 1)];
}

/** Whether `words` is the command `wanted`, perhaps with more arguments. */
export function extendsCommand(words: readonly string[], wanted: readonly string[]): boolean {
  const [program, subcommand] = wanted;
  if (words[0] !== program) return false;
  const hasFixedPlace = subcommand !== undefined && isScriptRunner(program ?? '');
  return (!hasFixedPlace || words[1] === subcommand) && wanted.every((word) => words.includes(word));
}
