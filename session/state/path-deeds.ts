// Which paths a call makes. Only before it runs can it be seen that they are new.
import { posix } from 'node:path';
import { inProject, isTemporary } from '../../guards/builtin/support/places.ts';
import { isSecretFile } from '../../guards/builtin/support/secret-names.ts';
import { type Effect, UNKNOWN, type Write } from '../../guards/effects/model.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { guardAction } from '../../guards/policy/presets.ts';
import type { Situation } from '../../guards/policy/situation.ts';
import type { Deed } from './situation.ts';

/** Unless every delete asks, the guards only ever ask about a few kinds of path. */
function mayBeAskedAbout({ path, by }: Write, situation: Situation, policy: Policy): boolean {
  if (path.includes(UNKNOWN) || /[*?[{]/.test(path)) return false;
  if (guardAction('delete', policy) !== 'off' || by?.program === 'git' || isSecretFile(path, situation)) return true;
  return !inProject(path, situation) && !isTemporary(path, situation);
}

/** `mkdir -p a/b` makes `a` too. WSL has a disk of its own, on which the folders above may be there. */
function highestNewPath({ path, by }: Write, { disk }: Situation): string {
  let highest = path;
  if (by?.via.includes('wsl')) return highest;
  while (/[^/]\/[^/]+\/./.test(highest) && disk?.exists(posix.dirname(highest)) === false)
    highest = posix.dirname(highest);
  return highest;
}

export function pathDeeds(effects: readonly Effect[], situation: Situation, policy: Policy): Deed[] {
  const moved = new Set(effects.flatMap((effect) => (effect.kind === 'delete' && effect.movedTo ? [effect.path] : [])));
  return effects.flatMap((effect): Deed[] => {
    if (effect.kind !== 'write' || !mayBeAskedAbout(effect, situation, policy)) return [];
    const { path, from, how } = effect;
    if (from !== undefined && moved.has(from) && !situation.madeInSession(from)) return [['moved', path]];
    const isNew = how !== 'attributes' && how !== 'edit' && !situation.disk?.exists(path);
    return isNew ? [['made', highestNewPath(effect, situation)]] : [];
  });
}
