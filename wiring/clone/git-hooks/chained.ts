// Valox's hooks in .git/hooks, each of which first runs the one that was there.
import { join } from 'node:path';
import { linkStat } from '../../../host/files.ts';
import type { Draft } from './draft.ts';
import { isPreCommitHook, LEGACY, needsItsName, shellKeepingName } from './other-tools.ts';
import type { HookPlaces } from './places.ts';
import { chainingScript, CHECKED_HOOKS, isOwnScript, SET_ASIDE, WATCHING_HOOKS } from './scripts.ts';

/** A linked hooks folder leads into the work tree, or out of the repo. */
const isLinked = (hooks: string): boolean => linkStat(hooks)?.isSymbolicLink() ?? false;

/** Where the pre-commit framework has the hook, Valox's takes the place that the framework keeps for another's. */
export function slotFor(draft: Draft, path: string): string {
  return isPreCommitHook(draft.text(path)) ? path + LEGACY : path;
}

/** Takes Valox's script out, with the copies that other tools have set aside in turn, and puts back the earlier hook. */
export function restoreHook(draft: Draft, path: string): void {
  const earlier = path + SET_ASIDE;
  for (const copy of [path, `${path}.old`, path + LEGACY]) if (isOwnScript(draft.text(copy))) draft.remove(copy);
  if (!draft.has(earlier)) return;
  const slot = slotFor(draft, path);
  // A tool that put its own hook back leaves the one set aside as a mere copy.
  if (draft.text(path) === draft.text(earlier) && draft.has(path)) draft.remove(earlier);
  else if (slot !== path && isPreCommitHook(draft.text(earlier))) draft.remove(earlier);
  else if (!draft.has(slot)) draft.move(earlier, slot);
}

export function removeChained(draft: Draft, { hooks }: HookPlaces): void {
  if (!isLinked(hooks)) for (const name of [...CHECKED_HOOKS, ...WATCHING_HOOKS]) restoreHook(draft, join(hooks, name));
}

export function canChain(draft: Draft, { hooks, original, watchers }: HookPlaces): boolean {
  if (original !== hooks || isLinked(hooks)) return false;
  return [...CHECKED_HOOKS, ...watchers]
    .map((name) => draft.text(slotFor(draft, join(hooks, name))))
    .every((text) => !needsItsName(text) || shellKeepingName(text));
}

export function addChained(draft: Draft, { hooks, watchers }: HookPlaces): void {
  for (const name of [...CHECKED_HOOKS, ...watchers]) {
    const path = join(hooks, name);
    const slot = slotFor(draft, path);
    if (draft.has(slot)) draft.move(slot, path + SET_ASIDE);
    const earlier = draft.text(path + SET_ASIDE);
    draft.write(slot, chainingScript(name, needsItsName(earlier) ? shellKeepingName(earlier) : undefined), 0o755);
  }
}
