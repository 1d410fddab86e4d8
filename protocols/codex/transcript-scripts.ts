// Codex's code mode: the model writes JavaScript that calls the tools. Some versions record each inner call as an item,
// and others keep only the script and what it printed. So a call is noted from the script, and its item replaces the note.
import { fields, text } from '../../core/formats/records.ts';
import type { ToolCall } from '../../core/hooks/events.ts';
import type { ScriptCall } from '../../core/transcripts/format.ts';
import type { CallEvent } from '../../core/transcripts/model.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { callFolder, REFUSAL, requestedCall, SHELL_TOOLS } from './transcript-calls.ts';

const MOST_AWAITED = 1000;
const SCRIPT_ERROR = 'Script error:\n';
/** How `shell_command` and `exec_command` state a result, where the script prints it whole. */
const EXIT_CODE = /^Exit code: (-?\d+)$|^\{"[^\n]{0,200}?\bexit_code":(-?\d+)/gm;

interface Noted {
  id: string;
  event: CallEvent;
  /** Undefined where the script does not show which tool it calls. */
  kind?: ToolCall['kind'];
  isConditional: boolean;
  hasItem: boolean;
}

interface Script {
  calls: Noted[];
  isParallel: boolean;
  output: string;
}

/** A script cannot spell the hyphens in an MCP tool's name. */
const asIdentifier = (tool: string): string => tool.replace(/\W/g, '_');

function spelledCall({ name, input }: ScriptCall, recorder: Recorder): { call?: ToolCall; kind?: ToolCall['kind'] } {
  if (name === undefined) return {};
  const { cmd, command = cmd, input: patch = input } = fields(input);
  if (name === 'apply_patch' && typeof patch !== 'string') return { kind: 'edit' };
  const words: unknown[] = [command].flat();
  if (SHELL_TOOLS.includes(name) && words.some((word) => typeof word !== 'string')) return { kind: 'shell' };
  const { call } = requestedCall({ name, action: input, input: patch }, recorder.os);
  return { call, kind: call.kind };
}

/** What each command printed, where the script printed a result for it. */
function printedResults(output: string): { exitCode: number; output: string }[] {
  const starts = [...output.matchAll(EXIT_CODE)];
  return starts.map((start, at) => ({
    exitCode: Number(start[1] ?? start[2]),
    output: output.slice(start.index, starts[at + 1]?.index),
  }));
}

export class Scripts {
  private readonly recorder: Recorder;
  /** By the id of the call whose output goes on with it: its own, or a `wait`'s. */
  private readonly running = new Map<string, Script>();
  private readonly cells = new Map<string, Script>();
  /** Calls whose item has not come, the latest script's first. A long command's comes after its script has ended. */
  private awaited: Noted[] = [];

  constructor(recorder: Recorder) {
    this.recorder = recorder;
  }

  start(id: string, source: string, spelled: readonly ScriptCall[], key: string): void {
    const { recorder } = this;
    const calls = spelled.map((each, at): Noted => {
      const { call, kind } = spelledCall(each, recorder);
      const unread: ToolCall = { tool: 'exec', kind: 'other', input: { command: source } };
      const folder = callFolder(text(fields(each.input).workdir), recorder);
      const event = recorder.call(`${id}/${at}`, call ?? unread, `${key}${at} `, folder);
      if (!call) event.isUnread = true;
      return { id: `${id}/${at}`, event, kind, isConditional: each.isConditional, hasItem: false };
    });
    this.running.set(id, { calls, isParallel: source.includes('Promise.all'), output: '' });
    this.awaited = [...calls, ...this.awaited].slice(0, MOST_AWAITED);
  }

  /** Whether a `wait` call goes on with a script, and so is no call of its own. */
  resume(id: string, cell: string): boolean {
    const script = this.cells.get(cell);
    if (script) this.running.set(id, script);
    return this.cells.delete(cell);
  }

  /** The id under which an item's call was noted, if it was. */
  claim(call: ToolCall, cwd: string | undefined): string | undefined {
    const isSame = ({ event: { call: noted } }: Noted): boolean =>
      noted.kind === 'shell' && call.kind === 'shell'
        ? noted.command === call.command
        : asIdentifier(noted.tool) === asIdentifier(call.tool);
    const standsIn = ({ event, kind, id }: Noted): boolean =>
      event.isUnread === true && (kind ?? call.kind) === call.kind && this.recorder.pending(id) !== undefined;
    const noted = this.awaited.find(isSame) ?? this.awaited.find(standsIn);
    if (!noted) return undefined;
    this.awaited = this.awaited.filter((each) => each !== noted);
    noted.hasItem = true;
    Object.assign(noted.event, { call, cwd: cwd ?? noted.event.cwd, isUnread: undefined });
    return noted.id;
  }

  /** Takes a script's output. False for the output of any other call. */
  output(id: string, output: string): boolean {
    const script = this.running.get(id);
    if (!script) return false;
    this.running.delete(id);
    script.output += `${output}\n`;
    const cell = /^Script running with cell ID (\S+)/.exec(output)?.[1];
    if (cell === undefined) this.end(script, output);
    else this.cells.set(cell, script);
    return true;
  }

  private neverRan(calls: readonly Noted[]): void {
    for (const { id } of calls) this.recorder.withdraw(id);
    this.awaited = this.awaited.filter((each) => !calls.includes(each));
  }

  private end({ calls, isParallel, output }: Script, last: string): void {
    const { recorder } = this;
    const errorAt = last.lastIndexOf(SCRIPT_ERROR);
    const error = last.startsWith('Script completed')
      ? ''
      : last.slice(errorAt < 0 ? 0 : errorAt + SCRIPT_ERROR.length);
    const hasItems = calls.some(({ hasItem }) => hasItem);
    const results = hasItems ? [] : printedResults(output);
    let open = calls.filter(({ hasItem }) => !hasItem);
    if (error.startsWith('SyntaxError') && open.length === 1 && !open[0]!.kind) return this.neverRan(open);
    if (REFUSAL.test(error)) {
      const commands = open.filter(({ kind }) => kind === 'shell');
      const refused =
        commands.findLast(({ event: { call } }) => call.kind === 'shell' && error.endsWith(`: ${call.command}`)) ??
        commands[results.length] ??
        open.at(-1);
      if (!refused) return;
      recorder.blocked(refused.id, error);
      const later = isParallel ? [] : open.slice(open.indexOf(refused) + 1);
      this.neverRan([refused, ...later]);
      open = open.filter((each) => each !== refused && !later.includes(each));
    }
    // Where calls leave items, one without its item lay on a path that the script did not take.
    if (hasItems) this.neverRan(open.filter(({ isConditional }) => isConditional || error !== ''));
    const commands = open.filter(({ kind }) => kind === 'shell');
    for (const noted of open) {
      const result = results.length === commands.length ? results[commands.indexOf(noted)] : undefined;
      if (result) recorder.ran(noted.id, result.output, result.exitCode);
      else if (noted.kind === 'shell' || !noted.kind) noted.event.result ??= open.length === 1 ? { output } : undefined;
      else if (error ? calls.length === 1 : !noted.isConditional)
        recorder.ran(noted.id, error, undefined, error !== '');
    }
  }
}
