// Variables under "env" in Claude Code's settings that keep a hook's command from starting.
import type { Finding } from '../../../core/findings.ts';
import { fields } from '../../../core/formats/records.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { isInsideRepo } from '../../../core/repo/paths.ts';
import { agentText } from '../../reading/documents.ts';
import { blocker, readSettings } from '../../reading/settings.ts';

const PREFIX = 'CLAUDE_CODE_SHELL_PREFIX';
const RUNS_NOTHING = /^(\S*\/)?(true|false|echo|printf|exit|:)(\s|$)/;
const USUAL_NODE_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)\/bin\/?$|node(?!_modules)|nvm|fnm|volta|shims/i;

/** Claude Code expands nothing here, so an entry such as `$PATH` names no folder. */
function absoluteFolders(path: string): string[] {
  return path.split(/;|(?<!(?:^|;)[a-z]):/i).filter((folder) => /^([a-z]:)?[\\/]/i.test(folder));
}

function isWrapperInRepo(repo: RepoView, prefix: string): boolean {
  const script = prefix.replaceAll('"', '').replace(/^(\.|\$\{?CLAUDE_PROJECT_DIR\}?)\//, '');
  return isInsideRepo(script) && /\$\{?[@*1]/.test(agentText(repo, script) ?? '');
}

/** Node exits before the hook starts if it cannot load this. */
function missingPreload(repo: RepoView, options: string): string | undefined {
  return [...options.matchAll(/(?:^|\s)(?:-r|--require|--import)[= ]\.\/(\S+\.[cm]?js)(?!\S)/g)]
    .map((match) => match[1]!)
    .find((file) => isInsideRepo(file) && repo.read(file) === undefined);
}

/** A shared file must work on every computer. A personal one is faulted only where it can work on none. */
export function environmentBlockers(repo: RepoView, path: string, { isShared }: { isShared: boolean }): Finding[] {
  return Object.entries(fields(readSettings(repo, path).env)).flatMap(([name, value]) => {
    if (typeof value !== 'string') return [];
    const fix = `Remove "${name}" from "env" in ${path}, and set it in the shell that starts Claude Code.`;
    if (name.toUpperCase() === 'PATH') {
      const mayFindNode = absoluteFolders(value).some((folder) => !isShared || USUAL_NODE_FOLDER.test(folder));
      const message = `"env.${name}" replaces the whole PATH, with no variable expanded, so Claude Code's hooks cannot find Node.`;
      return mayFindNode ? [] : [blocker(path, message, fix)];
    }
    const preload = name === 'NODE_OPTIONS' ? missingPreload(repo, value) : undefined;
    if (preload)
      return [
        blocker(path, `"env.${name}" loads ${preload}, which is missing, so Claude Code's hooks cannot start.`, fix),
      ];
    const prefix = value.trim();
    if (name !== PREFIX || prefix === '') return [];
    const mayRunHooks = !RUNS_NOTHING.test(prefix) && (!isShared || isWrapperInRepo(repo, prefix));
    const message = `"env.${PREFIX}" makes Claude Code start another program in place of each hook, and it is no script of this repo that runs its argument.`;
    return mayRunHooks ? [] : [blocker(path, message, fix)];
  });
}
