// Valox's git hooks sit in .git/hooks, in front of any that were there. Where git looks elsewhere (core.hooksPath), or
// a hook cannot be renamed, they go in a folder of their own that forwards to the real one.
import { basename, dirname, join } from 'node:path';
import { errorMessage, warning } from '../../core/findings.ts';
import { gitChecks } from '../../guards/policy/git-checks.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { exists, isFolder, readText } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { applyChanges, asItIs, type FileChange } from '../../host/transaction/index.ts';
import { asOnlyWriter, interruptedRoot, repoScope } from '../transaction.ts';
import { addChained, canChain, removeChained, slotFor } from './git-hooks/chained.ts';
import { startDraft } from './git-hooks/draft.ts';
import { addForwarding, removeForwarding } from './git-hooks/forwarding.ts';
import { isLfsHook } from './git-hooks/other-tools.ts';
import { findHookPlaces, type HookPlaces } from './git-hooks/places.ts';
import { CHECKED_HOOKS, FORWARDING_FOLDER, isOwnScript, SET_ASIDE } from './git-hooks/scripts.ts';
import type { CloneSetup } from './model.ts';

const isWanted = (policy: Policy): boolean => Object.values(gitChecks(policy)).includes(true);

/** An empty list means that all is as it should be. */
function changesFor(places: HookPlaces | undefined, wanted: boolean): FileChange[] {
  if (!places) return [];
  const draft = startDraft();
  removeChained(draft, places);
  const forwards = wanted && !canChain(draft, places);
  if (forwards) addForwarding(draft, places);
  else removeForwarding(draft, places);
  if (wanted && !forwards) addChained(draft, places);
  const { forwarding } = places;
  return draft
    .changes()
    .map((change) => (dirname(change.path) === forwarding ? { ...change, tidyBelow: dirname(forwarding) } : change));
}

function gitRunsOurs({ active }: HookPlaces, name: string): boolean {
  const draft = startDraft();
  const path = slotFor(draft, join(active, name));
  return isOwnScript(draft.text(path)) && (process.platform === 'win32' || ((asItIs(path).mode ?? 0) & 0o100) !== 0);
}

/** From inside a git hook. What a killed command left is not undone in the middle of a commit. */
async function mend(root: string, changes: () => FileChange[]): Promise<void> {
  if (!interruptedRoot(root)) await asOnlyWriter(root, false, () => applyChanges(repoScope(root), changes()));
}

/** Puts back hooks that another tool has replaced. Tells whether git has just run that tool's pre-commit hook alone. */
export async function restoreGitHooks(root: string, policy: Policy): Promise<{ missedPreCommit: boolean }> {
  const places = findHookPlaces(root);
  const missedPreCommit = places !== undefined && !gitRunsOurs(places, 'pre-commit');
  await mend(root, () => changesFor(places, isWanted(policy)));
  return { missedPreCommit };
}

/** The user's hooks that have appeared since the last sync, which git does not run until they are forwarded. */
function unforwarded(places: HookPlaces): FileChange[] {
  const { active, forwarding, original } = places;
  const isNew = (name: string): boolean =>
    exists(join(original, name)) && (!exists(join(active, name)) || isLfsHook(readText(join(active, name))));
  if (active !== forwarding || canChain(startDraft(), places)) return [];
  return changesFor(places, true).filter(({ path }) => dirname(path) === active && isNew(basename(path, SET_ASIDE)));
}

export async function forwardNewHooks(root: string): Promise<void> {
  const places = isFolder(join(findGitFolder(root)?.common ?? root, FORWARDING_FOLDER)) && findHookPlaces(root);
  if (places && unforwarded(places).length > 0) await mend(root, () => unforwarded(places));
}

const NAMES = `git hooks (${CHECKED_HOOKS.join(', ')})`;

function problemWith(places: HookPlaces): string | undefined {
  if (!CHECKED_HOOKS.every((name) => gitRunsOurs(places, name)))
    return `Valox's ${NAMES} are not set up in this clone, so commits are not checked.`;
  const names = [...new Set(unforwarded(places).map(({ path }) => basename(path, SET_ASIDE)))];
  return names.length > 0 ? `Your new git hooks (${names.join(', ')}) do not run yet in this clone.` : undefined;
}

export const gitHooksSetup: CloneSetup = {
  apply({ root, policy, holdsDraft = false }, dryRun) {
    try {
      const wanted = holdsDraft || isWanted(policy);
      const changes = changesFor(findHookPlaces(root), wanted);
      if (!dryRun && changes.length > 0) applyChanges(repoScope(root), changes);
      const summary = wanted ? NAMES : `${NAMES}: switched off in the policy`;
      return { changed: changes.length > 0 ? [summary] : [], findings: [] };
    } catch (thrown) {
      const fix = 'Make the git folder writable, then run `valox sync`.';
      return {
        changed: [],
        findings: [warning('git-hooks', `Could not set up the ${NAMES}: ${errorMessage(thrown)}.`, { fix })],
      };
    }
  },

  remove(root, _computer, dryRun) {
    const changes = changesFor(findHookPlaces(root), false);
    if (!dryRun && changes.length > 0) applyChanges(repoScope(root), changes);
    return { changed: changes.length > 0 ? [NAMES] : [] };
  },

  inspect(clone, watch) {
    const places = isWanted(clone.policy) ? findHookPlaces(clone.root) : undefined;
    if (!places) return [];
    const { config, hooks, forwarding, original } = places;
    const scriptPaths = CHECKED_HOOKS.flatMap((name) => [join(hooks, name), join(forwarding, name)]);
    for (const path of [config, join(clone.computer.home, '.gitconfig'), hooks, forwarding, original, ...scriptPaths])
      watch(path);
    const problem = problemWith(places);
    return problem ? [warning('git-hooks', problem, { fix: 'Run `valox sync`.' })] : [];
  },
};
