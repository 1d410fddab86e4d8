// Gemini CLI's hook entries. It runs them in bash, and on Windows in PowerShell 5.1 or later.
import { AGENTS } from '../../../core/agents.ts';
import type { Finding } from '../../../core/findings.ts';
import { HOOK_TIMEOUT_SECONDS, type HookEventName } from '../../../core/hooks/events.ts';
import { WIRED, type Json, type JsonEntry, type RepoView } from '../../../core/repo/outputs.ts';
import { HOOK_NAME, settingThatStopsHooks } from '../../../protocols/gemini/settings.ts';
import { blocker, readSettings } from '../../reading/settings.ts';
import { hookCommand } from '../../writing/hook-wiring.ts';

/** Tools that touch nothing outside the conversation. Any other, known or not, goes to the hook. */
const OTHER_THAN_TALK =
  '^(?!(write_todos|update_topic|tracker_\\w+|ask_user|(enter|exit)_plan_mode|get_internal_docs|complete_task)$)';

/** It has no events for subagents, but one tool starts them and another hands in their answer. */
const ENTRIES: [name: string, event: HookEventName, matcher?: string][] = [
  ['SessionStart', 'session-start'],
  ['BeforeAgent', 'prompt'],
  ['BeforeTool', 'pre-tool', OTHER_THAN_TALK],
  ['BeforeTool', 'subagent-start', '^invoke_agent$'],
  ['BeforeTool', 'subagent-stop', '^complete_task$'],
  ['AfterTool', 'post-tool', OTHER_THAN_TALK],
  ['AfterAgent', 'stop'],
];

const OFF_NOTICE = `{systemMessage:'Valox is off: this checkout has no ${WIRED.hook}.'}`;

/** A hook that fails stops the call only with a status above 1 and some text. */
const FAIL_CLOSED =
  "process.on('exit',status=>{if(status){console.error('Valox: this call was stopped because the hook failed. " +
  "Ask the person to run: git restore .valox');process.exitCode=2}});";

/**
 * Where node is missing PowerShell leaves the status unset, which passes, so `set` gives it one; bash finds both
 * additions harmless, and with the last it outlives a node that is killed.
 */
function command(event: HookEventName): string {
  if (event !== 'pre-tool') return hookCommand('gemini', event, event === 'stop' ? { whenAbsent: OFF_NOTICE } : {});
  return `set LASTEXITCODE 2; ${hookCommand('gemini', event, { before: FAIL_CLOSED })}; exit $LASTEXITCODE`;
}

export function geminiHooks(): JsonEntry[] {
  return ENTRIES.map(([name, event, matcher]) => {
    const hook = {
      name: HOOK_NAME,
      type: 'command',
      command: command(event),
      timeout: HOOK_TIMEOUT_SECONDS[event] * 1000,
    };
    const value: Json = { ...(matcher && { matcher }), hooks: [hook] };
    return { mode: 'item', at: ['hooks', name], value };
  });
}

export function geminiHookBlockers(repo: RepoView): Finding[] {
  const path = AGENTS.gemini.hooksFile;
  const setting = settingThatStopsHooks(readSettings(repo, path));
  if (!setting) return [];
  return [blocker(path, `${setting} stops Gemini CLI from running Valox's hooks.`, `Remove it from ${path}.`)];
}
