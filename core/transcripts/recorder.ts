import { INJECTED_PREFIX, type ToolCall, type ToolResult } from '../hooks/events.ts';
import type { Os } from '../computer.ts';
import { typedByPerson } from './injected.ts';
import type { CallEvent, CallOutcome, Heading, MessageEvent, SubagentIdentity, TranscriptEvent } from './model.ts';

/** A call whose result has not come after this many further events is given up on, which bounds memory. */
const LONGEST_WAIT = 1000;
const SEND_BACK = new RegExp(`${INJECTED_PREFIX} \\[([\\w-]+-gate)\\]`);
const LATEST_TIME = Date.UTC(9999, 0);

/** Transcripts may have been copied from another computer, so their own paths tell the system. */
export function osOfPath(path: string | undefined): Os {
  return path !== undefined && /^(?:[a-z]:[\\/]|\\\\)/i.test(path) ? 'windows' : 'posix';
}

/** Where a format's reader reports what it finds. It pairs calls with results, and hands out whole events in order. */
export class Recorder {
  line = 0;
  cwd: string | undefined;
  branch: string | undefined;
  subagent: SubagentIdentity | undefined;
  readonly unknown: (type: unknown) => void;

  private readonly file: string;
  private time: number;
  private readonly queue: TranscriptEvent[] = [];
  private readonly waiting = new Map<string, CallEvent>();
  private readonly unfinished = new Set<TranscriptEvent>();
  private openMessage: MessageEvent | undefined;
  private sentBackBy: string | undefined;

  constructor(file: string, heading: Heading, fallbackTime: number, unknown: (type: unknown) => void) {
    this.file = file;
    this.cwd = heading.cwd;
    this.branch = heading.branch;
    this.subagent = heading.subagent;
    this.time = fallbackTime;
    this.unknown = unknown;
  }

  get os(): Os {
    return osOfPath(this.cwd);
  }

  /** Takes an ISO date or milliseconds; anything else leaves the last time in force. */
  setTime(value: unknown): void {
    const time = typeof value === 'string' ? Date.parse(value) : value;
    if (typeof time === 'number' && time > 0 && time < LATEST_TIME) this.time = time;
  }

  message(kind: MessageEvent['kind'], text: string, key: string): void {
    if (text !== '') this.chunk(kind, text, key, true);
    this.endMessage();
  }

  /** A piece of a streamed message, which continues the last one if that is of the same kind. */
  chunk(kind: MessageEvent['kind'], text: string, key: string, startsAnew: boolean = false): void {
    if (!startsAnew && this.openMessage?.kind === kind) {
      this.openMessage.text += text;
      return;
    }
    const { file, line, time, cwd, branch, subagent } = this;
    this.openMessage = { kind, text, key, file, line, time, cwd, branch, subagent };
    this.add(this.openMessage);
    if (kind === 'prompt' && text.includes(INJECTED_PREFIX) && typedByPerson(text) === '') this.machineText(text);
  }

  /** Text that a hook or the agent put in the user's turn. It is no event, but may tell of a gate. */
  machineText(text: string): void {
    this.sentBackBy = SEND_BACK.exec(text)?.[1] ?? this.sentBackBy;
  }

  private add(event: TranscriptEvent): void {
    if (this.sentBackBy) event.sentBackBy = this.sentBackBy;
    this.sentBackBy = undefined;
    this.queue.push(event);
  }

  endMessage(): void {
    this.openMessage = undefined;
  }

  /** Without an `id`, no result is expected. */
  call(id: string | undefined, call: ToolCall, key: string, cwd: string | undefined = this.cwd): CallEvent {
    const { file, line, time, branch, subagent } = this;
    const event: CallEvent = { kind: 'call', call, outcome: 'unknown', key, file, line, time, cwd, branch, subagent };
    this.endMessage();
    this.add(event);
    if (id === undefined) return event;
    this.finish(id, 'unknown');
    this.waiting.set(id, event);
    this.unfinished.add(event);
    return event;
  }

  /** The call with this id, while it still waits for its result. */
  pending(id: string | undefined): CallEvent | undefined {
    return id === undefined ? undefined : this.waiting.get(id);
  }

  finish(id: string | undefined, outcome: CallOutcome, result?: ToolResult): void {
    const event = this.pending(id);
    if (!event || id === undefined) return;
    event.outcome = outcome;
    event.result = result;
    this.waiting.delete(id);
    this.unfinished.delete(event);
  }

  /** Takes back a waiting call that turns out never to have been made. */
  withdraw(id: string): void {
    const event = this.pending(id);
    if (!event) return;
    this.finish(id, 'unknown');
    const at = this.queue.indexOf(event);
    this.queue.splice(at, 1);
    const following = this.queue[at];
    if (following) following.sentBackBy ??= event.sentBackBy;
    else this.sentBackBy ??= event.sentBackBy;
  }

  /** Finishes a call that ran. */
  ran(id: string | undefined, output: string, exitCode: number | undefined, isError: boolean = false): void {
    const failed = isError || (exitCode ?? 0) !== 0;
    this.finish(id, failed ? 'failed' : 'ok', { output, exitCode, failed });
  }

  blocked(id: string | undefined, reason: string): void {
    this.finish(id, 'blocked', { output: reason });
  }

  /** The next whole event, if there is one. At the end of the file, nothing is waited for any longer. */
  take(atEnd: boolean): TranscriptEvent | undefined {
    for (let event = this.queue[0]; event; event = this.queue[0]) {
      const isWhole = event !== this.openMessage && !this.unfinished.has(event);
      if (!isWhole && !atEnd && this.queue.length <= LONGEST_WAIT) return undefined;
      this.queue.shift();
      if (event.kind === 'call') {
        if (!isWhole) for (const [id, call] of this.waiting) if (call === event) this.finish(id, 'unknown');
        return event;
      }
      event.text = event.kind === 'prompt' ? typedByPerson(event.text) : event.text.trim();
      if (event.text !== '') return event;
    }
    return undefined;
  }
}
