// When a guard's rule was in play at all. A session that never pushed has not complied with "never force-push".
import type { Effect } from '../../effects/model.ts';
import { parseGit } from '../../effects/options.ts';

export type Area = (effect: Effect) => boolean;

export const ofKind =
  (...kinds: Effect['kind'][]): Area =>
  (effect) =>
    kinds.includes(effect.kind);
export const runs = (programs: string): Area => {
  const names = new Set(programs.split(' '));
  return (effect) => effect.kind === 'run' && names.has(effect.program);
};
export const runsGit =
  (...subcommands: string[]): Area =>
  (effect) =>
    effect.kind === 'run' && effect.program === 'git' && subcommands.includes(parseGit(effect.args).subcommand ?? '');
export const connects =
  (protocol: string): Area =>
  (effect) =>
    effect.kind === 'connect' && effect.protocol === protocol;

export const pushes = runsGit('push');
export const deletesFiles = ofKind('delete');
export const usesNetwork = ofKind('connect');
export const anyCommand = ofKind('run');
export const changesFiles = ofKind('write', 'delete');
const packageManager = runs(
  'npm pnpm yarn bun pip pipx uv poetry cargo go gem composer dotnet brew apt apt-get winget choco scoop',
);
export const installs: Area = (effect) =>
  effect.kind === 'run' &&
  packageManager(effect) &&
  effect.args.slice(0, 3).some((word) => /^(?:i|ci|install|add|get|require|sync)$/.test(word));
