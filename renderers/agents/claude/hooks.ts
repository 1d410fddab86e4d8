// Claude Code's hook entries, in a repo and in the plugin. See adr/0010-never-a-trap.md for their forms.
import { ASYNC_ENTRIES, AWAITED_ENTRY, HOOK_TIMEOUT_SECONDS, type HookEventName } from '../../../core/hooks/events.ts';
import { WIRED, type Json, type JsonEntry } from '../../../core/repo/outputs.ts';
import { AWAITED_TOOLS } from '../../../protocols/claude/tools.ts';
import type { UserHook } from '../../../protocols/user-hook-calls.ts';
import { COMMON_EVENTS, hookCommand, hookItems, hookTable, type EventNames } from '../../writing/hook-wiring.ts';
import { CLAUDE_SETTINGS } from './settings.ts';

/** The plugin's counterpart of a repo's `.valox`. */
export const PLUGIN_RUNTIME = 'runtime';

const EVENTS: EventNames = { ...COMMON_EVENTS, PostToolUseFailure: 'post-tool' };
const ROOT = 'CLAUDE_PROJECT_DIR';
const OFF_NOTICE = `{systemMessage:'Valox is off: this checkout has no ${WIRED.hook}.'}`;

/** How an entry starts the hook. `words` come before the event on its command line. */
type Start = (event: HookEventName, words: string[]) => Record<string, Json>;

/** An event's entries. For `letsAgentGoOn`, see adr/0013-late-ends.md. */
function groups(name: string, event: HookEventName, start: Start, letsAgentGoOn: boolean): Json[] {
  const hooks = (words: string[], settings?: Record<string, Json>): Json[] => [
    { type: 'command', ...start(event, words), timeout: HOOK_TIMEOUT_SECONDS[event], ...settings },
  ];
  if (event === 'pre-tool') return [{ hooks: hooks(letsAgentGoOn ? [ASYNC_ENTRIES] : [], { onFailure: 'block' }) }];
  if (name !== 'PostToolUse' || !letsAgentGoOn) return [{ hooks: hooks([]) }];
  return [
    { matcher: AWAITED_TOOLS.join('|'), hooks: hooks([AWAITED_ENTRY]) },
    { hooks: hooks([ASYNC_ENTRIES], { async: true }) },
  ];
}

/**
 * Claude Code drops its hooks when git takes the settings away or leaves conflict markers in them, and does not always
 * load them again. This keeps the loaded settings until the file has Valox's entries once more.
 */
const KEEP_HOOKS =
  `node -e "try{if(JSON.stringify(require(path.resolve(process.env.${ROOT},'${CLAUDE_SETTINGS}'))).includes('${WIRED.hook}'))` +
  `process.exit()}catch{}console.log(JSON.stringify({decision:'block',reason:'Valox keeps its hooks until this session ends.'}))"`;

/** Shell commands, since Grok runs these entries too, and fails aloud on the form with `args`. */
export function repoHooks(userHooks: readonly UserHook[] = []): JsonEntry[] {
  const start: Start = (event, words) => {
    const whenAbsent = event === 'stop' ? OFF_NOTICE : undefined;
    return { command: hookCommand(['claude', ...words].join(' '), event, { rootVariable: ROOT, whenAbsent }) };
  };
  // The user's own hooks were written for an agent that waits.
  const letsAgentGoOn = userHooks.every(
    ({ event, matcher = '' }) =>
      event !== 'PostToolUse' || matcher.split('|').every((tool) => AWAITED_TOOLS.includes(tool)),
  );
  const keep = { matcher: 'project_settings', hooks: [{ type: 'command', command: KEEP_HOOKS, timeout: 30 }] };
  return [
    ...hookItems(EVENTS, (event, name) => groups(name, event, start, letsAgentGoOn)),
    { mode: 'item', at: ['hooks', 'ConfigChange'], value: keep },
  ];
}

/** Claude Code runs `command` with `args` and no shell. Copilot drops `args`, so it gets `bash` and `powershell`. */
export function pluginHooks(): Record<string, Json> {
  const path = `\${CLAUDE_PLUGIN_ROOT}/${PLUGIN_RUNTIME}/hook.cjs`;
  const start: Start = (event, words) => {
    const args = ['plugin', ...words, event];
    const line = `node "${path}" ${args.join(' ')}`;
    return { command: 'node', args: [path, ...args], bash: line, powershell: line };
  };
  return hookTable(EVENTS, (event, name) => groups(name, event, start, true));
}
