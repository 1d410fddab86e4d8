import { basename, join } from 'node:path';
import { isRecord, fields, items, parseFields, text, type Fields } from '../../core/formats/records.ts';
import type { FileChange } from '../../core/hooks/events.ts';
import type { TranscriptFormat } from '../../core/transcripts/format.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { contentText, recordKey } from '../../core/transcripts/records.ts';
import { recordedCalls } from '../common/recorded-call.ts';
import { claudeToolCall } from './tools.ts';

const claudeCall = recordedCalls(claudeToolCall);

// Bookkeeping, some of which repeats the conversation's text.
const OTHER_TYPES =
  'api-request[\\w-]*|call-started|tools-used|last-prompt|atis-latch|cost-state|queue-operation|summary|system|' +
  'file-history-\\w+|custom-title|ai-title|agent-name|agent-color|agent-setting|tag|mode|permission-mode|pr-link|' +
  'worktree-state|attribution-snapshot|content-replacement';
const IS_OTHER_TYPE = new RegExp(`^(?:${OTHER_TYPES})$`);

// For versions that do not mark a refusal with `toolDenialKind`.
const REFUSAL =
  /^(?:PreToolUse:\S+ hook|Hook PreToolUse|The user doesn't want to proceed|Permission to use .{0,2000} denied|Claude requested permissions)/s;

/** A live guard compares a write with the file on the disk. The result is the only record of that file. */
function noteOverwritten(change: FileChange, { originalFile, type }: Fields, output: string): void {
  if (change.action !== 'write' || (type !== 'update' && !/^The file .* has been updated/.test(output))) return;
  // Where the old text was not kept, nothing is known to be new.
  change.removed = text(originalFile) ?? change.added;
}

function readResult(recorder: Recorder, record: Fields, block: Fields): void {
  const id = text(block.tool_use_id);
  const call = recorder.pending(id)?.call;
  if (!call) return;
  const details = fields(record.toolUseResult);
  const isError = block.is_error === true;
  // The model's copy of a subagent's report is wrapped and indented.
  const output = (call.kind === 'spawn' && contentText(details.content)) || contentText(block.content);
  const isDenied = record.toolDenialKind !== undefined || fields(record.permissionDecision).decision === 'reject';
  if (isError && (isDenied || REFUSAL.test(output))) return recorder.blocked(id, output);
  if (call.kind === 'edit') for (const change of call.changes) noteOverwritten(change, details, output);
  if (call.kind !== 'shell') return recorder.ran(id, output, undefined, isError);
  if (isError) return recorder.ran(id, output, Number(/^Exit code (\d+)/.exec(output)?.[1]) || undefined, true);
  const isUnfinished = call.background === true || details.interrupted === true || 'backgroundTaskId' in details;
  return isUnfinished ? recorder.finish(id, 'unknown', { output }) : recorder.ran(id, output, 0);
}

function readCallsAndResults(recorder: Recorder, record: Fields, agentId: string | undefined): void {
  for (const block of items(fields(record.message).content)) {
    const id = text(block.id);
    if (block.type === 'tool_result') readResult(recorder, record, block);
    if (block.type !== 'tool_use' || (agentId !== undefined && recorder.pending(id))) continue;
    // A subagent's call may be both in its own file and in its parent's progress records.
    const key =
      agentId && id ? recordKey(agentId, id) : recordKey(record.uuid ?? record.sessionId, record.timestamp, id);
    recorder.call(id, claudeCall(block.name, block.input, recorder.os), key);
  }
}

/** Some versions copy a subagent's messages into its parent's file, which is often all that was kept. */
function readProgress(recorder: Recorder, record: Fields): void {
  const { message, agentId } = fields(record.data);
  if (!isRecord(message)) return;
  const id = text(agentId) ?? text(record.parentToolUseID) ?? 'inline';
  recorder.subagent = { id };
  readCallsAndResults(recorder, message, id);
}

function readMessage(recorder: Recorder, record: Fields): void {
  const { content, model } = fields(record.message);
  const key = recordKey(record.uuid ?? record.sessionId, record.timestamp);
  if (record.type === 'user') {
    readCallsAndResults(recorder, record, undefined);
    const isMachineText = record.isMeta === true || record.isCompactSummary === true;
    const typed = contentText(content);
    if (isMachineText) recorder.machineText(typed);
    else if (typed) recorder.message('prompt', typed, key);
    return;
  }
  // Claude Code writes its own error messages as replies of this model.
  const reply = model === '<synthetic>' ? '' : contentText(content);
  if (reply) recorder.message('reply', reply, key);
  readCallsAndResults(recorder, record, text(record.agentId));
}

export const claudeTranscript: TranscriptFormat = {
  agent: 'claude',
  folders: ({ env, home }) => [join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'projects')],
  // `session_id` marks the output stream, which is a second copy of a session.
  recognises: (record) =>
    ((record.type === 'user' || record.type === 'assistant') &&
      isRecord(record.message) &&
      !('session_id' in record)) ||
    ('parentUuid' in record && 'sessionId' in record),
  describe: ({ sessionId, cwd, agentId }) => ({
    sessionId: text(sessionId),
    cwd: text(cwd),
    subagent: typeof agentId === 'string' ? { id: agentId } : undefined,
  }),
  hints(file, read) {
    const type = text(parseFields(read(file.replace(/\.jsonl$|$/, '.meta.json')))?.agentType);
    return type === undefined ? {} : { subagent: { id: basename(file), type } };
  },
  ignorable: new RegExp(
    `^\\{(?:"parentUuid":[^,]*,"isSidechain":\\w+,(?:"agentId":"[^"]*",)?)?(?:"type":"(?:${OTHER_TYPES})"|"type":"progress","data":\\{"type":"(?:hook|bash|mcp)_progress"|"attachment":\\{"type":"(?!queued_command|hook_additional_context)[\\w-]+")`,
  ),
  reader(recorder) {
    const owner = recorder.subagent;
    return (record) => {
      const type = text(record.type) ?? '';
      if (type !== 'user' && type !== 'assistant' && type !== 'attachment' && type !== 'progress') {
        if (!IS_OTHER_TYPE.test(type)) recorder.unknown(type);
        return;
      }
      recorder.setTime(record.timestamp);
      recorder.cwd = text(record.cwd) ?? recorder.cwd;
      recorder.branch = text(record.gitBranch) || recorder.branch;
      if (type === 'progress') return readProgress(recorder, record);
      // Older versions keep a subagent's records in its parent's file.
      recorder.subagent = owner ?? (record.isSidechain === true ? { id: text(record.agentId) ?? 'inline' } : undefined);
      if (type !== 'attachment')
        return isRecord(record.message) ? readMessage(recorder, record) : recorder.unknown(type);
      const { type: attached, commandMode, prompt, hookEvent, content } = fields(record.attachment);
      if (attached === 'hook_additional_context' && hookEvent === 'Stop')
        recorder.machineText(JSON.stringify(content ?? ''));
      // What a person types while the agent is working is stored only here.
      if (attached === 'queued_command' && commandMode === 'prompt') {
        recorder.message('prompt', contentText(prompt), recordKey(record.uuid, record.timestamp));
      }
    };
  },
};
