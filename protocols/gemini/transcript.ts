import { basename, dirname, join } from 'node:path';
import { fields, items, text, valueAt, type Fields } from '../../core/formats/records.ts';
import type { TranscriptFormat } from '../../core/transcripts/format.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { contentText, recordKey } from '../../core/transcripts/records.ts';
import { recordedCalls } from '../common/recorded-call.ts';
import { handedIn, readResult, withoutHookContext } from './results.ts';
import { geminiToolCall } from './tools.ts';

const geminiCall = recordedCalls(geminiToolCall);

const REFUSED = /^(?:Tool execution (?:blocked|denied|for .* denied)|\[Operation Cancelled\])/;
const OTHER_TYPES = ['info', 'warning', 'error'];
const ENDED = ['success', 'error', 'cancelled'];
const OWN_CONTEXT = /^<(session|loaded)_context>[^]*<\/\1_context>/;

function readCall(recorder: Recorder, id: string, { name, args, timestamp }: Fields): void {
  // A subagent's last word.
  if (name === 'complete_task') return recorder.message('reply', handedIn(fields(args)), recordKey(id, timestamp));
  const folder = name === 'run_shell_command' ? text(fields(args).dir_path) : undefined;
  const cwd = folder && recorder.cwd && !/^([\\/]|[a-z]:)/i.test(folder) ? `${recorder.cwd}/${folder}` : folder;
  recorder.call(id, geminiCall(name, args, recorder.os), recordKey(id, timestamp), cwd || recorder.cwd);
}

function readEnd(recorder: Recorder, id: string, { name, status, result }: Fields): void {
  if (!ENDED.includes(text(status) ?? '') || !recorder.pending(id)) return;
  const { output, error } = fields(valueAt(result, [0, 'functionResponse', 'response']));
  const told = text(output) ?? text(error) ?? '';
  if (status === 'cancelled' || (status === 'error' && REFUSED.test(told))) return recorder.blocked(id, told);
  const ended = readResult(text(name), told, status === 'error');
  recorder.finish(id, ended.running ? 'unknown' : ended.failed ? 'failed' : 'ok', ended);
}

function readPrompt(recorder: Recorder, { content, displayContent }: Fields, key: string): void {
  // `content` also holds the files that the prompt named.
  const prompt = withoutHookContext(contentText(displayContent ?? content));
  recorder.message('prompt', prompt.replace(OWN_CONTEXT, ''), key);
}

export const geminiTranscript: TranscriptFormat = {
  agent: 'gemini',
  folders: ({ env, home }) => [join(env.GEMINI_CLI_HOME || home, '.gemini', 'tmp', '*', 'chats')],
  recognises: ({ sessionId, projectHash }) => typeof sessionId === 'string' && typeof projectHash === 'string',
  describe: ({ sessionId, kind, projectHash }) => {
    if (!projectHash) return {};
    return kind === 'subagent' ? { subagent: { id: text(sessionId) ?? '' } } : { sessionId: text(sessionId) };
  },
  hints(file, read) {
    // A subagent's file is in a folder named after its parent's session.
    const folder = dirname(file);
    const isChild = basename(dirname(folder)) === 'chats';
    const cwd = read(join(folder, isChild ? '../..' : '..', '.project_root'))?.trim();
    return { cwd, sessionId: isChild ? basename(folder) : undefined };
  },
  ignorable: /^\{"\$(?:set|patch|rewindTo)":/,
  reader(recorder) {
    // A message is written again each time that it gains something.
    const seen = new Set<unknown>();
    const isNew = (id: unknown): boolean => !seen.has(id) && Boolean(seen.add(id));
    return (record) => {
      const { id, type, timestamp } = record;
      if (id === undefined || OTHER_TYPES.includes(text(type) ?? '')) return;
      if (type !== 'user' && type !== 'gemini') return recorder.unknown(type);
      recorder.setTime(timestamp);
      if (isNew(id)) {
        if (type === 'user') readPrompt(recorder, record, recordKey(id));
        else recorder.message('reply', contentText(record.content), recordKey(id));
      }
      for (const call of items(record.toolCalls)) {
        const callId = text(call.id) ?? '';
        if (isNew(callId)) readCall(recorder, callId, call);
        readEnd(recorder, callId, call);
      }
    };
  },
};
