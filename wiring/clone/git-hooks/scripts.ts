// The scripts that git runs. They are POSIX sh, which Git for Windows brings along.
import { LEGACY, LFS_HOOKS } from './other-tools.ts';

export const CHECKED_HOOKS = ['pre-commit', 'commit-msg'];

/**
 * lefthook overwrites the checked hooks at every `npm install`. In a repo that uses it, these two put them back during
 * the next commit. The second comes too late for that commit, but old versions of lefthook overwrite the first as well.
 */
export const WATCHING_HOOKS = ['prepare-commit-msg', 'post-commit'];

/** Valox's own folder of hooks, inside the git folder. */
export const FORWARDING_FOLDER = 'valox-hooks';

/** Added to the name of a hook that was there first. */
export const SET_ASIDE = '.before-valox';

// On Windows the pre-commit framework starts the script itself, and finds no /bin/sh.
const SHELL = process.platform === 'win32' ? '/usr/bin/env sh' : '/bin/sh';
const HEADER = `#!${SHELL}\n# Written by Valox. \`valox uninstall\` removes it, and puts back any hook that it runs.\n`;

export function isOwnScript(text: string = ''): boolean {
  return /^#!.*sh\n# Written by Valox\./.test(text);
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
  const isOwn = CHECKED_HOOKS.map(
    (hook) => `grep -qs 'Written by Valox' "\${0%/*}/${hook}" "\${0%/*}/${hook}${LEGACY}"`,
  ).join(' && ');
  return `${isOwn} && exit 0\n${check(name)}`;
}

function ownPart(name: string, isWatching: boolean): string {
  if (CHECKED_HOOKS.includes(name)) return check(name);
  return isWatching && WATCHING_HOOKS.includes(name) ? watch(name) : '';
}

/** The earlier hook goes first, so that Valox judges what a formatter leaves. `shell` runs it under its old name. */
export function chainingScript(name: string, shell?: string): string {
  const run = shell ? `${shell} -c '. "$0${SET_ASIDE}"' "$hook"` : `"$hook${SET_ASIDE}"`;
  return `${HEADER}hook=\${0%${LEGACY}}
if [ -x "$hook${SET_ASIDE}" ]; then ${run} "$@" || exit; fi
${ownPart(name, true)}`;
}

/** A hook that another tool installed over Valox's replaces the user's, as it would have without Valox. */
const RUN_EITHER = `if [ -x "$0${SET_ASIDE}" ]; then hook="$0${SET_ASIDE}"; fi
if [ -x "$hook" ]; then "$hook" "$@" || exit; fi`;

/** Git LFS never replaces a hook, so both run, and pre-push's input goes to each. */
const RUN_BOTH = `input=$(cat)
for hook in "$hook" "$0${SET_ASIDE}"; do
  if [ -x "$hook" ]; then { [ -z "$input" ] || printf '%s\\n' "$input"; } | "$hook" "$@" || exit; fi
done`;

/** Runs the hook that git would have run without Valox's folder. It looks each time, as husky may change the setting. */
export function forwardingScript(name: string, options: { isWatching: boolean; besideLfs: boolean }): string {
  return `${HEADER}folder=$(git config --path --get-all core.hooksPath | grep -v '/${FORWARDING_FOLDER}$' | tail -n 1)
hook="\${folder:-$(git rev-parse --git-common-dir)/hooks}/${name}"
${options.besideLfs ? RUN_BOTH : RUN_EITHER}
${ownPart(name, options.isWatching)}`;
}

const ALWAYS_FORWARDED = [
  ...CHECKED_HOOKS,
  'applypatch-msg',
  'pre-applypatch',
  'post-applypatch',
  'pre-merge-commit',
  'prepare-commit-msg',
  'pre-rebase',
  'post-rewrite',
  'pre-auto-gc',
];

/** These run very often, are rare, or change what git does merely by existing. */
const FORWARDED_IF_PRESENT =
  /^(reference-transaction|post-index-change|push-to-checkout|sendemail-validate|(pre|proc|post)-receive|(post-)?update|p4-[a-z-]+)$/;

export function forwardedHooks(present: readonly string[]): string[] {
  return [
    ...ALWAYS_FORWARDED,
    ...[...new Set(present)].filter((name) => FORWARDED_IF_PRESENT.test(name) || LFS_HOOKS.includes(name)),
  ];
}
