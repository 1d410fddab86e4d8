// Claude Code's hook entries, in a repo and in the plugin. See adr/0010-never-a-trap.md for their forms.
import { HOOK_TIMEOUT_SECONDS, type HookEventName } from '../../../core/hooks/events.ts';
import { WIRED, type Json, type JsonEntry } from '../../../core/repo/outputs.ts';
import { COMMON_EVENTS, hookCommand, hookItems, hookTable, type EventNames } from '../../writing/hook-wiring.ts';
import { CLAUDE_SETTINGS } from './settings.ts';

/** The plugin's counterpart of a repo's `.valox`. */
export const PLUGIN_RUNTIME = 'runtime';

const EVENTS: EventNames = { ...COMMON_EVENTS, PostToolUseFailure: 'post-tool' };
const ROOT = 'CLAUDE_PROJECT_DIR';
const OFF_NOTICE = `{systemMessage:'Valox is off: this checkout has no ${WIRED.hook}.'}`;

function group(event: HookEventName, start: Record<string, Json>): Json {
  const failure = event === 'pre-tool' && { onFailure: 'block' };
  return { hooks: [{ type: 'command', ...start, timeout: HOOK_TIMEOUT_SECONDS[event], ...failure }] };
}

/**
 * Claude Code drops its hooks when git takes the settings away or leaves conflict markers in them, and does not always
 * load them again. This keeps the loaded settings until the file has Valox's entries once more.
 */
const KEEP_HOOKS =
  `node -e "try{if(JSON.stringify(require(path.resolve(process.env.${ROOT},'${CLAUDE_SETTINGS}'))).includes('${WIRED.hook}'))` +
  `process.exit()}catch{}console.log(JSON.stringify({decision:'block',reason:'Valox keeps its hooks until this session ends.'}))"`;

/** Shell commands, since Grok runs these entries too, and fails aloud on the form with `args`. */
export function repoHooks(): JsonEntry[] {
  const command = (event: HookEventName): string =>
    hookCommand('claude', event, { rootVariable: ROOT, whenAbsent: event === 'stop' ? OFF_NOTICE : undefined });
  const keep = { matcher: 'project_settings', hooks: [{ type: 'command', command: KEEP_HOOKS, timeout: 30 }] };
  return [
    ...hookItems(EVENTS, (event) => group(event, { command: command(event) })),
    { mode: 'item', at: ['hooks', 'ConfigChange'], value: keep },
  ];
}

/** Claude Code runs `command` with `args` and no shell. Copilot drops `args`, so it gets `bash` and `powershell`. */
export function pluginHooks(): Record<string, Json> {
  const path = `\${CLAUDE_PLUGIN_ROOT}/${PLUGIN_RUNTIME}/hook.cjs`;
  return hookTable(EVENTS, (event) => {
    const line = `node "${path}" plugin ${event}`;
    return group(event, { command: 'node', args: [path, 'plugin', event], bash: line, powershell: line });
  });
}
