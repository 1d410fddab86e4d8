// The parts of hook entries that agents share. Codex's may never change: it stops trusting an entry that differs.
import type { HookEventName } from '../../core/hooks/events.ts';
import { WIRED, type Json, type JsonEntry } from '../../core/repo/outputs.ts';

/** An agent's own event names, each with the event that hook.cjs is told. */
export type EventNames = Readonly<Record<string, HookEventName>>;

/** Claude Code's names, which Codex, Grok and Copilot share. */
export const COMMON_EVENTS: EventNames = {
  SessionStart: 'session-start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'pre-tool',
  PostToolUse: 'post-tool',
  SubagentStart: 'subagent-start',
  SubagentStop: 'subagent-stop',
  Stop: 'stop',
};

/**
 * For `node -e`: runs hook.cjs from any folder of the repo. cmd and PowerShell share no way to substitute a command's
 * output, so Node itself climbs to the root.
 */
export const CLIMB_AND_RUN =
  `for(var p=require('path'),d=process.cwd(),f;f=p.join(d,'${WIRED.hook}'),` +
  `require('fs').existsSync(f)===false;d=p.dirname(d))if(d===p.dirname(d))break;` +
  `process.argv.splice(1,0,f);require('module').runMain()`;

interface Launch {
  /** The variable that names the repo's root, for an agent that starts hooks elsewhere. */
  rootVariable?: string;
  /** What to print in place of the hook's answer, as a JavaScript object with single quotes. */
  whenAbsent?: string;
  /** JavaScript to run first, with single quotes and its final semicolon. */
  before?: string;
}

/**
 * Runs hook.cjs if this checkout has one. An agent keeps its entries when git moves to a commit from before Valox, and
 * a hook that fails there would block the way back. The script holds nothing that sh, cmd or PowerShell expands.
 */
export function hookCommand(
  agent: string,
  event: HookEventName,
  { rootVariable, whenAbsent, before = '' }: Launch = {},
): string {
  const root = rootVariable ? `process.env.${rootVariable}||'',` : '';
  const otherwise = whenAbsent ? `;else console.log(JSON.stringify(${whenAbsent}))` : '';
  const script = `${before}const hook=path.resolve(${root}process.argv[1]);if(fs.existsSync(hook))require('module').runMain(hook)${otherwise}`;
  return `node -e "${script}" ${WIRED.hook} ${agent} ${event}`;
}

/** An event's entry, or a list of several. */
type Entry = (event: HookEventName, name: string) => Json;

export function hookTable(events: EventNames, entry: Entry): Record<string, Json[]> {
  return Object.fromEntries(Object.entries(events).map(([name, event]) => [name, [entry(event, name)].flat()]));
}

/** For a file that is shared with the user: items in each event's list. */
export function hookItems(events: EventNames, entry: Entry): JsonEntry[] {
  return Object.entries(hookTable(events, entry)).flatMap(([name, values]) =>
    values.map((value): JsonEntry => ({ mode: 'item', at: ['hooks', name], value })),
  );
}
