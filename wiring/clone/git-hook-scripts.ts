// The scripts that git runs. They are POSIX sh, which Git for Windows brings along.

export const CHECKED_HOOKS = ['pre-commit', 'commit-msg'];

/**
 * lefthook overwrites the checked hooks at every `npm install`. In a repo that uses it, these two put them back during
 * the next commit. The second comes too late for that commit, but old versions of lefthook overwrite the first as well.
 */
export const WATCHING_HOOKS = ['prepare-commit-msg', 'post-commit'];
export const LEFTHOOK_SETTINGS = /^\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)$/;

/** Valox's own folder of hooks, inside the git folder. */
export const FORWARDING_FOLDER = 'valox-hooks';

/** Added to the name of a hook that was there first. */
export const SET_ASIDE = '.before-valox';

const HEADER = '#!/bin/sh\n# Written by Valox. `valox uninstall` removes it, and puts back any hook that it runs.\n';

export function isOwnScript(text: string | undefined): boolean {
  return text?.startsWith('#!/bin/sh\n# Written by Valox.') ?? false;
}

/** Git starts a hook at the top of the work tree. A branch from before Valox has nothing to run. */
function check(name: string): string {
  const notRun = (why: string): string => `{ echo "Valox: ${name} checks NOT RUN, because ${why}." >&2; exit 0; }`;
  return `[ -f .valox.json ] || [ -f .valox/hook.cjs ] || exit 0
[ -f .valox/hook.cjs ] || ${notRun('.valox/hook.cjs is missing')}
command -v node >/dev/null || ${notRun('node is not on PATH')}
exec node .valox/hook.cjs git ${name} "$@"
`;
}

/** Starts Node only when a checked hook is no longer Valox's. */
function watch(name: string): string {
  const isOwn = CHECKED_HOOKS.map((hook) => `grep -qs 'Written by Valox' "$(dirname "$0")/${hook}"`).join(' && ');
  return `${isOwn} && exit 0\n${check(name)}`;
}

function ownPart(name: string, isWatching: boolean): string {
  if (CHECKED_HOOKS.includes(name)) return check(name);
  return isWatching && WATCHING_HOOKS.includes(name) ? watch(name) : '';
}

/** The earlier hook goes first, so that Valox judges what a formatter or a template leaves. */
export function chainingScript(name: string): string {
  return `${HEADER}if [ -x "$0${SET_ASIDE}" ]; then "$0${SET_ASIDE}" "$@" || exit; fi\n${ownPart(name, true)}`;
}

/** Runs the hook that git would have run without Valox's folder. It looks each time, as husky may change the setting. */
export function forwardingScript(name: string, isWatching: boolean): string {
  return `${HEADER}folder=$(git config --path --get-all core.hooksPath | grep -v '/${FORWARDING_FOLDER}$' | tail -n 1)
hook="\${folder:-$(git rev-parse --git-common-dir)/hooks}/${name}"
if [ -x "$0${SET_ASIDE}" ]; then hook="$0${SET_ASIDE}"; fi
if [ -x "$hook" ]; then "$hook" "$@" || exit; fi
${ownPart(name, isWatching)}`;
}

const ALWAYS_FORWARDED = [
  ...CHECKED_HOOKS,
  'applypatch-msg',
  'pre-applypatch',
  'post-applypatch',
  'pre-merge-commit',
  'prepare-commit-msg',
  'post-commit',
  'pre-rebase',
  'post-checkout',
  'post-merge',
  'pre-push',
  'post-rewrite',
  'pre-auto-gc',
];

/** These run very often, are rare, or change what git does merely by existing. */
const FORWARDED_IF_PRESENT =
  /^(reference-transaction|post-index-change|push-to-checkout|sendemail-validate|(pre|proc|post)-receive|(post-)?update|p4-[a-z-]+)$/;

export function forwardedHooks(present: readonly string[]): string[] {
  return [...ALWAYS_FORWARDED, ...present.filter((name) => FORWARDED_IF_PRESENT.test(name))];
}

/** Whether a hook may pick its job by its own file name, as husky 4 and overcommit do, so that renaming would break it. */
export function needsItsName(text: string): boolean {
  return /basename|\$\{0[#%]|husky|argv\[|__file(name|__)|\$\{?PROGRAM_NAME|\0/i.test(text);
}

export function configValue(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
