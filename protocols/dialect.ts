import type { HookAnswer, HookEvent, HookEventName } from '../core/hooks/events.ts';
import type { Computer, Os } from '../core/computer.ts';
import type { Fields } from '../core/formats/records.ts';

/** What a payload says. The runtime fills in what it leaves out. */
export interface Reading extends Omit<HookEvent, 'name' | 'agent' | 'sessionId' | 'cwd' | 'call'> {
  sessionId?: string;
  cwd?: string;
  /** The tool call as the agent spelled it. `cut` means that the agent sent only the start of its arguments. */
  tool?: { name?: string; input: unknown; cwd?: string; cut?: boolean };
  /**
   * Set where the payload is not the event that it was wired as, so no handler runs. It is an `echo` of another event,
   * only brings the `reply` that the next stop will lack, or is only a chance for the `delivery` of held context.
   */
  only?: 'echo' | 'reply' | 'delivery';
}

export interface CommandEnd {
  exitCode: number;
  output?: string;
}

/** What shows that a subagent is at work, for an agent whose payloads do not say. */
export interface SubagentSigns {
  /** The folder that gains a file as each subagent of a session begins. */
  transcriptsBeside(transcriptPath: string, sessionId: string): string;
  /** Matches what the parent's transcript gains once it waits no longer. */
  parentWentOn: RegExp;
}

/** How one agent talks to its hooks. All that the handlers know of an agent is here. */
export interface Dialect {
  /** It reads its hooks file only in the folder where the session began, and never in one above. */
  hooksOnlyAtStart?: true;
  /** Whether only this agent could have sent the payload. */
  sent(payload: Fields): boolean;
  /** Its own names for events, in lower case. */
  eventNames?: ReadonlyMap<string, HookEventName>;
  /** The event, for a payload that does not name it. */
  guessEvent?(payload: Fields): HookEventName | undefined;
  read(payload: Fields, name: HookEventName, env: Computer['env']): Reading;
  /** The file beside the transcript that holds arguments which were `cut`, and how to put them back. */
  cutInput?: { file: string; restore(payload: Fields, text: string): Fields | undefined };
  toolCall(tool: string, input: unknown, os: Os): NonNullable<HookEvent['call']>;
  /** What to print; nothing where silence is "no objection". */
  answer(answer: HookAnswer, name: HookEventName, payload: Fields, env?: Computer['env']): object | undefined;

  /** The events whose context reaches the model. */
  contextEvents: readonly HookEventName[];
  /** In characters, where Valox's wiring raises the usual limit. */
  contextLimits?: Partial<Record<HookEventName, number>>;
  /** It does not wait for the session-start hook, so a quick reply can reach its stop first. */
  startNotAwaited?: true;
  /** For an agent that drops a hook's context as a session starts: the folder of the person's own rules. */
  personalRules?(computer: Computer): string;

  /** How commands ended that no hook was told about, by their call's id. */
  commandEnds?(transcript: string): Map<string, CommandEnd>;
  /** It can run a post-tool hook in the background. Valox lets it, except after these tools. */
  awaitsEndOf?: readonly string[];
  /** A command that outlasts its wait can end with no post-tool event. */
  skipsPostTool?: true;
  /** For a stop that carries no reply. Undefined until the transcript has caught up with that stop. */
  lastReply?: (transcript: string) => string | undefined;

  /** What marks a line of its transcript as the agent's own words, where the usual names do not. */
  speechMark?: string;

  /** Context given as a subagent starts reaches that subagent, and not its parent. */
  briefsSubagents?: true;
  /** A subagent's events carry its own id as the session's; only its start names the main session. */
  subagentsHaveSessions?: true;
  /** A subagent's tool calls do not say that they are a subagent's. */
  subagentCallsUnmarked?: true;
  subagentSigns?: SubagentSigns;
}
