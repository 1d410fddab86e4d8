// Valox's own folder of hooks, each of which first runs the one that git would have run. core.hooksPath is set in an
// included file, so the user's own value stays, and husky can set it again on each install.
import { join } from 'node:path';
import { isFolder, readBytes } from '../../../host/files.ts';
import { restoreHook } from './chained.ts';
import type { Draft } from './draft.ts';
import { isLfsHook } from './other-tools.ts';
import { namesIn, type HookPlaces } from './places.ts';
import { FORWARDING_FOLDER, forwardedHooks, forwardingScript, SET_ASIDE } from './scripts.ts';

const [ABSOLUTE, PORTABLE] = ['config', 'portable'];
const OWN_PATH = String.raw`[ \t]*path = .*${FORWARDING_FOLDER}/(?:${ABSOLUTE}|${PORTABLE})"?\r?\n`;
/** With its header, unless git has since put another path in that section. */
const OWN_INCLUDE = new RegExp(String.raw`^\[include.*\]\r?\n${OWN_PATH}(?![ \t]*\w)|^${OWN_PATH}`, 'gm');

function configValue(path: string): string {
  const slashed = process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  return `"${slashed.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

/** By hand, as the includes must come last and git would add them to an earlier section. */
function setIncludes(draft: Draft, { config }: HookPlaces, includes: string): void {
  const rest = (readBytes(config)?.toString('latin1') ?? '').replace(OWN_INCLUDE, '');
  const gap = includes === '' || rest.endsWith('\n') ? '' : '\n';
  if (draft.has(config)) draft.write(config, Buffer.concat([Buffer.from(rest + gap, 'latin1'), Buffer.from(includes)]));
}

/** Takes out Valox's scripts, and gives the names of the hooks that other tools have installed there. */
function clearScripts(draft: Draft, { forwarding }: HookPlaces): string[] {
  const names = new Set(namesIn(forwarding).map((name) => name.replace(/\.(before-valox|old|legacy)$/, '')));
  for (const name of [ABSOLUTE, PORTABLE]) draft.remove(join(forwarding, name));
  for (const name of names) restoreHook(draft, join(forwarding, name));
  return [...new Set([...names, ...namesIn(forwarding)])].filter((name) => draft.has(join(forwarding, name)));
}

export function removeForwarding(draft: Draft, places: HookPlaces): void {
  const { forwarding, hooks, original } = places;
  setIncludes(draft, places, '');
  // Another tool took this folder for git's own. Its hooks go where it would have put them.
  for (const name of clearScripts(draft, places)) {
    const [path, home] = [join(forwarding, name), join(isFolder(original) ? original : hooks, name)];
    if (draft.has(home) && isLfsHook(draft.text(path)) && /git[ -]lfs/.test(draft.text(home) ?? '')) draft.remove(path);
    else draft.move(path, draft.has(home) ? join(hooks, name) : home);
  }
}

function addScript(draft: Draft, { forwarding, original, watchers }: HookPlaces, name: string): void {
  const [path, theirs] = [join(forwarding, name), draft.text(join(original, name))];
  if (isLfsHook(draft.text(path)) && /git[ -]lfs/.test(theirs ?? '')) draft.remove(path);
  // A copy does the same job, and Git LFS knows it for its own.
  if (theirs && isLfsHook(theirs) && !draft.has(path)) return draft.write(path, theirs, 0o755);
  if (draft.has(path)) draft.move(path, path + SET_ASIDE);
  const besideLfs = isLfsHook(draft.text(path + SET_ASIDE));
  draft.write(path, forwardingScript(name, { isWatching: watchers.includes(name), besideLfs }), 0o755);
}

/**
 * The absolute path also serves worktrees, and lapses when the repo is moved. The portable one then takes over, in the
 * main work tree, the only one from which it leads anywhere.
 */
export function addForwarding(draft: Draft, places: HookPlaces): void {
  const { forwarding, original, watchers, active } = places;
  clearScripts(draft, places);
  for (const name of forwardedHooks([...namesIn(original), ...watchers])) addScript(draft, places, name);
  draft.write(join(forwarding, ABSOLUTE), `[core]\n\thooksPath = ${configValue(forwarding)}\n`);
  draft.write(join(forwarding, PORTABLE), `[core]\n\thooksPath = .git/${FORWARDING_FOLDER}\n`);
  const includes =
    `[includeIf "gitdir:**/.git"]\n\tpath = ${FORWARDING_FOLDER}/${PORTABLE}\n` +
    `[include]\n\tpath = ${configValue(join(forwarding, ABSOLUTE))}\n`;
  if (active !== forwarding || !draft.text(places.config)?.includes(includes)) setIncludes(draft, places, includes);
}
