// A model that plays a script. On loopback it speaks Anthropic's wire, Google's, and both of OpenAI's.
import { resolve } from 'node:path';
import { readText } from '../../../host/files.ts';
import { serveLoopback, type LoopbackServer } from '../../../host/http.ts';
import type { ScriptDialect, ScriptedCall, ScriptedFile, ScriptedStep, Turn } from '../../../protocols/script.ts';
import { readRequest, wireForPath, type ModelRequest } from './requests.ts';
import { writeReply } from './responses.ts';
import type { Reply } from './turns.ts';

export interface RecordedRequest extends ModelRequest {
  /** `main`, the name of a spawned subagent, or `aside` for housekeeping such as a title. */
  thread: string;
}

export interface PlayedTurn {
  turn: Turn;
  thread: string;
  /** What the agent told the model about the turn's last call. A `say` has none. */
  result?: string;
}

export interface ScriptedModel extends LoopbackServer {
  requests: RecordedRequest[];
  played: PlayedTurn[];
}

/** The model holds its reply until this is done, and the agent waits as it would for a slow model. */
export type BeforeTurn = (turn: Turn) => Promise<void>;

/** One conversation, and what is left of its script. */
interface Thread {
  name: string;
  prompt: string;
  turns: Turn[];
  steps: ScriptedStep[];
  current?: PlayedTurn;
  callId?: string;
}

/** The answer once a script has run out. */
const LAST_WORD = 'Done.';

const subagentName = (spawn: string): string | undefined => (spawn === 'general' ? undefined : spawn);

function scriptedSteps(turn: Exclude<Turn, { say: string }>, dialect: ScriptDialect, cwd: string): ScriptedStep[] {
  const file = (path: string): ScriptedFile => ({ path: resolve(cwd, path), text: readText(resolve(cwd, path)) });
  if ('shell' in turn) return dialect.shell(turn.shell);
  if ('read' in turn) return dialect.read({ path: resolve(cwd, turn.read), text: undefined });
  if ('write' in turn) return dialect.write(file(turn.write), turn.content);
  if ('edit' in turn) return dialect.edit(file(turn.edit), turn.old, turn.new);
  if ('spawn' in turn) return dialect.spawn(subagentName(turn.spawn), turn.prompt);
  return [{ name: turn.tool, input: turn.input ?? {} }];
}

/** Paths in `turns` are from `cwd`, the folder that the agent starts in. */
export async function startScriptedModel(
  dialect: ScriptDialect,
  turns: readonly Turn[],
  cwd: string,
  beforeTurn?: BeforeTurn,
): Promise<ScriptedModel> {
  const requests: RecordedRequest[] = [];
  const played: PlayedTurn[] = [];
  const main: Thread = { name: 'main', prompt: '', turns: [...turns], steps: [] };
  const subagents: Thread[] = [];

  function threadOf({ tools, messages }: ModelRequest): Thread | undefined {
    // In the middle of a tool call, a request with no tools is the agent's own, such as to sum up a page.
    const isInCall = main.current !== undefined && !('say' in main.current.turn);
    const hasTools = requests.some((earlier) => earlier.thread === 'main' && earlier.tools.length > 0);
    const isAside =
      tools.length === 0 ? isInCall && hasTools : tools.every((tool) => dialect.asideTools?.includes(tool));
    if (isAside) return undefined;
    const answered = messages.findLast(({ role }) => role === 'tool')?.callId;
    const waiting = answered && [...subagents, main].find(({ callId }) => callId === answered);
    const prompted = ({ prompt }: Thread): boolean =>
      messages.some(({ role, text }) => role === 'user' && text.includes(prompt.trim()));
    return waiting || (subagents.findLast(prompted) ?? main);
  }

  function advance(thread: Thread, request: ModelRequest): { text: string } | { call: ScriptedCall } {
    const result = request.messages.findLast(({ callId }) => callId && callId === thread.callId)?.text;
    if (thread.current && !('say' in thread.current.turn)) thread.current.result = result;
    if (thread.steps.length === 0) {
      const turn = thread.turns.shift();
      thread.current = turn && { turn, thread: thread.name };
      if (thread.current) played.push(thread.current);
      if (!turn || 'say' in turn) {
        const text = turn?.say ?? LAST_WORD;
        const call = thread === main ? undefined : dialect.subagentAnswer?.(subagentName(thread.name), text);
        return call ? { call } : { text };
      }
      if ('spawn' in turn) subagents.push({ name: turn.spawn, prompt: turn.prompt, turns: [...turn.turns], steps: [] });
      thread.steps = scriptedSteps(turn, dialect, cwd);
    }
    const step = thread.steps.shift() as ScriptedStep;
    const call = typeof step === 'function' ? step(result ?? '') : step;
    return { call: dialect.adapt?.(call, request.tools) ?? call };
  }

  const server = await serveLoopback(async (path, body) => {
    const wire = wireForPath(path);
    if (!wire) return { status: 404, contentType: 'application/json', body: '{}' };
    const request = readRequest(wire, body, path);
    const thread = threadOf(request);
    requests.push({ ...request, thread: thread?.name ?? 'aside' });
    const id = `call_${requests.length}`;
    const nextTurn = thread?.steps.length === 0 ? thread.turns[0] : undefined;
    if (nextTurn && beforeTurn) await beforeTurn(nextTurn);
    const reply: Reply = { id, ...(thread ? advance(thread, request) : { text: LAST_WORD }) };
    if (thread && 'call' in reply) thread.callId = reply.id;
    return writeReply(request, reply);
  });
  return { ...server, requests, played };
}
