import { join } from 'node:path';
import type { ToolCall } from '../../core/hooks/events.ts';
import { isRecord, fields, number, parseFields, text, type Fields } from '../../core/formats/records.ts';
import type { ReadScript, TranscriptFormat } from '../../core/transcripts/format.ts';
import type { Heading } from '../../core/transcripts/model.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { contentText, recordKey } from '../../core/transcripts/records.ts';
import { callFolder, codexCall, commandCall, fileChangeCall, REFUSAL, requestedCall } from './transcript-calls.ts';
import { Scripts } from './transcript-scripts.ts';

const OTHER_TYPES = 'world_state|token_usage_record|compacted|inter_agent_communication\\w*';
// A `message` is the model's view of what an event also records, mixed with instructions and hook context.
const OTHER_PAYLOADS =
  'message|additional_tools|reasoning|token_count|task_complete|turn_aborted|thread_\\w+|agent_reasoning\\w*|item_started|tool_search\\w+|' +
  'web_search\\w+|ghost_snapshot|compaction|context_compacted|\\w+_review_mode|(?:exec_command|patch_apply|mcp_tool_call)_(?:begin|end)|' +
  'collab_\\w+|error|warning';
const IS_OTHER = new RegExp(`^(?:${OTHER_TYPES}|${OTHER_PAYLOADS})$`);

function describeMeta(meta: Fields): Heading {
  const spawn = fields(fields(fields(meta.source).subagent).thread_spawn);
  const id = text(meta.id);
  const root = text(meta.session_id) === id ? undefined : text(meta.session_id);
  const parent = root ?? text(spawn.parent_thread_id);
  const type = text(meta.agent_role) ?? text(spawn.agent_role);
  return { sessionId: parent ?? id, cwd: text(meta.cwd), subagent: parent && id ? { id, type } : undefined };
}

function folderOfUrl(url: string | undefined): string | undefined {
  if (!url?.startsWith('file://')) return url;
  const path = url.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function reader(recorder: Recorder, _session: string, readScript: ReadScript): (record: Fields) => void {
  // Call ids are only unique within a turn, and a fork gives copied records new times, so keys are made from the turn.
  let turn = '';
  let stamp = '';
  let lastMessage = { source: '', body: '' };
  const scripts = new Scripts(recorder);
  /** Calls that an output record has settled, so that an item arriving later is not a second call. */
  const settled = new Set<string | undefined>();
  const key = (id: unknown): string => recordKey(turn || stamp, id);

  function message(kind: 'prompt' | 'reply', body: string, source: string, id: unknown): void {
    // Some versions write each message both as an event and as an item.
    const isRepeat = lastMessage.body === body && lastMessage.source !== source;
    lastMessage = isRepeat ? { source: '', body: '' } : { source, body };
    if (!isRepeat) recorder.message(kind, body, key(id));
  }

  function finishedCall(item: Fields, call: ToolCall, output: string): void {
    let id = text(item.id) ?? '';
    if (settled.delete(id)) return;
    const requested = recorder.pending(id);
    const cwd = folderOfUrl(text(item.cwd));
    if (!requested) {
      const noted = scripts.claim(call, cwd);
      if (noted === undefined) recorder.call(id, call, key(id), cwd);
      else id = noted;
      // The item names the shell that really ran the command.
    } else if (call.kind === 'shell' && requested.call.kind === 'shell') requested.call = call;
    if (item.status === 'declined') recorder.blocked(id, output);
    else recorder.ran(id, output, number(item.exit_code), item.status === 'failed');
  }

  function readItem(item: Fields): void {
    const { type, id } = item;
    if (type === 'UserMessage') message('prompt', contentText(item.content), 'item', id);
    else if (type === 'AgentMessage') message('reply', contentText(item.content), 'item', id);
    else if (type === 'HookPrompt') recorder.machineText(contentText(item.fragments));
    else if (type === 'CommandExecution') {
      finishedCall(item, commandCall(item.command, recorder.os), text(item.aggregated_output) ?? '');
    } else if (type === 'FileChange') finishedCall(item, fileChangeCall(fields(item.changes)), text(item.stdout) ?? '');
    else if (type === 'McpToolCall') {
      const call = codexCall(`mcp__${text(item.server)}__${text(item.tool)}`, fields(item.arguments), recorder.os);
      finishedCall(item, call, contentText(fields(item.result).content));
    } else if (!/^(?:Reasoning|Plan|WebSearch|Image|Context|Collab|SubAgent)/.test(text(type) ?? '')) {
      recorder.unknown(type);
    }
  }

  function readRequest(request: Fields): void {
    const id = text(request.call_id);
    const source = request.name === 'exec' ? text(request.input) : undefined;
    if (id !== undefined && source !== undefined) return scripts.start(id, source, readScript(source), key(id));
    const cell = request.name === 'wait' ? text(parseFields(text(request.arguments))?.cell_id) : undefined;
    if (id !== undefined && cell !== undefined && scripts.resume(id, cell)) return;
    const { call, workdir } = requestedCall(request, recorder.os);
    settled.delete(id);
    recorder.call(id, call, key(id), callFolder(workdir, recorder));
  }

  function readOutput({ call_id: callId, output: content }: Fields): void {
    const id = text(callId) ?? '';
    const output = contentText(content);
    if (scripts.output(id, output) || !recorder.pending(id)) return;
    const head = output.slice(0, 400).split('\nOutput:', 1)[0] ?? '';
    // The command goes on, and its item will bring the result.
    if (head.includes('Process running with session')) return;
    settled.add(id);
    if (REFUSAL.test(output)) return recorder.blocked(id, output);
    const stated = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(head)?.[1];
    const wrapped = output.startsWith('{"output"') ? fields(parseFields(output)?.metadata) : {};
    const exitCode = stated === undefined ? number(wrapped.exit_code) : Number(stated);
    recorder.ran(id, output, exitCode, /^\w+ (?:verification )?failed/.test(head));
  }

  return (record) => {
    const payload = fields(record.payload);
    const isWrapper = record.type === 'event_msg' || record.type === 'response_item';
    const type = text(isWrapper ? payload.type : record.type) ?? '';
    stamp = recordKey(record.timestamp);
    recorder.setTime(record.timestamp);
    if (type === 'task_started') settled.clear();
    if (type === 'session_meta') recorder.branch ??= text(fields(payload.git).branch);
    else if (type === 'turn_context' || type === 'task_started') {
      recorder.cwd = text(payload.cwd) ?? recorder.cwd;
      turn = text(payload.turn_id) ?? '';
    } else if (type === 'item_completed') readItem(fields(payload.item));
    else if (type === 'user_message') message('prompt', text(payload.message) ?? '', 'event', '');
    else if (type === 'agent_message') message('reply', text(payload.message) ?? '', 'event', '');
    else if (type === 'function_call' || type === 'custom_tool_call' || type === 'local_shell_call')
      readRequest(payload);
    else if (type === 'function_call_output' || type === 'custom_tool_call_output') readOutput(payload);
    else if (!IS_OTHER.test(type)) recorder.unknown(type);
  };
}

export const codexTranscript: TranscriptFormat = {
  agent: 'codex',
  folders: ({ env, home }) =>
    ['sessions', 'archived_sessions'].map((name) => join(env.CODEX_HOME || join(home, '.codex'), name)),
  recognises: ({ type, payload }) =>
    isRecord(payload) && ['session_meta', 'turn_context', 'response_item', 'event_msg'].includes(text(type) ?? ''),
  describe: ({ type, payload }) =>
    type === 'session_meta' ? describeMeta(fields(payload)) : { cwd: folderOfUrl(text(fields(payload).cwd)) },
  ignorable: new RegExp(
    `^\\{"timestamp":"[^"]*",(?:"ordinal":\\d+,)?"type":"(?:(?:${OTHER_TYPES})"|(?:event_msg|response_item)","payload":\\{"type":"(?:${OTHER_PAYLOADS})")`,
  ),
  reader,
};
