// From a hook's arguments and payload to who is calling, and about what.
import { isAgentId, type AgentId } from '../core/agents.ts';
import type { HookEvent, HookEventName } from '../core/hooks/events.ts';
import type { Computer, Os } from '../core/computer.ts';
import { antigravityDialect } from './antigravity/hooks.ts';
import { claudeDialect } from './claude/hooks.ts';
import { codexDialect } from './codex/hooks.ts';
import { copilotDialect } from './copilot/hooks.ts';
import { cursorDialect } from './cursor/hooks.ts';
import type { Dialect, Reading } from './dialect.ts';
import { PayloadError, textAt } from './fields.ts';
import type { Fields } from '../core/formats/records.ts';
import { geminiDialect } from './gemini/hooks.ts';
import { grokDialect } from './grok/hooks.ts';
import { opencodeDialect } from './opencode/hooks.ts';

/** In the order in which they are tried: Grok's and Gemini's payloads also have Copilot's mark, a timestamp. */
export const DIALECTS: Record<AgentId, Dialect> = {
  opencode: opencodeDialect,
  cursor: cursorDialect,
  antigravity: antigravityDialect,
  grok: grokDialect,
  gemini: geminiDialect,
  codex: codexDialect,
  claude: claudeDialect,
  copilot: copilotDialect,
};

/** The agent whose hook protocol the others borrow, and whose hook files some of them run. */
export const REFERENCE_AGENT: AgentId = 'claude';

/** Agents run each other's hooks, so the payload counts for more than the file that the hook was listed in. */
export function identifyCaller(payload: Fields, wiring: string | undefined): AgentId {
  const sender = (Object.keys(DIALECTS) as AgentId[]).find((agent) => DIALECTS[agent].sent(payload));
  // Only Claude's files are run by other agents, and Claude runs no one else's.
  if (wiring && isAgentId(wiring) && (sender ?? REFERENCE_AGENT) === REFERENCE_AGENT) return wiring;
  return sender ?? REFERENCE_AGENT;
}

/** Every agent's names for the events, in lower case and without underscores. */
const EVENT_NAMES: [RegExp, HookEventName][] = [
  [/^sessionstart$/, 'session-start'],
  [/^(userpromptsubmit(ted)?|beforesubmitprompt|preinvocation)$/, 'prompt'],
  [/^(pretooluse|before(shellexecution|mcpexecution|readfile))$/, 'pre-tool'],
  [/^(posttooluse(failure)?|after(fileedit|shellexecution))$/, 'post-tool'],
  [/^subagentstart$/, 'subagent-start'],
  [/^subagentstop$/, 'subagent-stop'],
  [/^(stop|agentstop|afteragentresponse)$/, 'stop'],
];

/** For a hook run without arguments. A payload that cannot be placed may be a tool call, so it is taken as one. */
export function readEventName(payload: Fields, agent: AgentId): HookEventName | undefined {
  const named = textAt(payload, 'hook_event_name', 'hookEventName')?.toLowerCase().replaceAll('_', '');
  if (named) return EVENT_NAMES.find(([pattern]) => pattern.test(named))?.[1] ?? DIALECTS[agent].eventNames?.get(named);
  return DIALECTS[agent].guessEvent?.(payload) ?? ('reason' in payload ? undefined : 'pre-tool');
}

export function osForPath(cwd: string): Os {
  return /^([a-z]:|\\\\|\/\/[^/])/i.test(cwd) ? 'windows' : 'posix';
}

/** Cursor spells Windows folders as `/c:/Users/dev`. */
function resolveFolder(given: string | undefined, base: string): string {
  const path = given?.replace(/^\/([a-z]:)/i, '$1');
  if (!path) return base;
  return /^([\\/]|[a-z]:)/i.test(path) ? path : `${base}/${path}`;
}

export interface ReadEvent {
  event: HookEvent;
  only?: Reading['only'];
  /** Why the tool call could not be made out. */
  flaw?: string;
  cut?: true;
}

export function readEvent(
  payload: Fields,
  { agent, name }: Pick<HookEvent, 'agent' | 'name'>,
  defaults: { cwd: string; env: Computer['env'] },
): ReadEvent {
  const dialect = DIALECTS[agent];
  const { tool, only, ...reading } = dialect.read(payload, name, defaults.env);
  const cwd = resolveFolder(tool?.cwd, resolveFolder(reading.cwd, defaults.cwd));
  const event: HookEvent = { ...reading, name, agent, cwd, sessionId: reading.sessionId ?? 'unknown' };
  if (name !== 'pre-tool' && name !== 'post-tool') return { event, only };
  if (!tool?.name) return { event, flaw: 'it names no tool' };
  if (tool.cut) return { event, cut: true, flaw: 'the agent sent only the start of it; split it into smaller calls' };
  try {
    return { event: { ...event, call: dialect.toolCall(tool.name, tool.input, osForPath(cwd)) } };
  } catch (thrown) {
    if (thrown instanceof PayloadError) return { event, flaw: thrown.message };
    throw thrown;
  }
}
