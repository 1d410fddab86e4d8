// Cursor records no ids, times, folders or tool results.
import { join, parse } from 'node:path';
import { isRecord, fields, items } from '../../core/formats/records.ts';
import type { TranscriptFormat } from '../../core/transcripts/format.ts';
import { contentText, recordKey } from '../../core/transcripts/records.ts';
import { recordedCalls } from '../common/recorded-call.ts';
import { cursorToolCall } from './tools.ts';

const cursorCall = recordedCalls(cursorToolCall);

export const cursorTranscript: TranscriptFormat = {
  agent: 'cursor',
  folders: ({ home }) => [join(home, '.cursor', 'projects', '*', 'agent-transcripts')],
  recognises: ({ role, message, type }) =>
    (role === 'user' || role === 'assistant') && isRecord(message) && type === undefined,
  describe: () => ({}),
  hints(file) {
    const { dir, name } = parse(file);
    const folders = dir.split(/[\\/]/);
    const cwdSlug = folders[folders.lastIndexOf('agent-transcripts') - 1];
    if (folders.at(-1) === 'subagents') return { sessionId: folders.at(-2), subagent: { id: name }, cwdSlug };
    return { sessionId: folders.at(-1) === name ? name : undefined, cwdSlug };
  },
  reader: (recorder, sessionId) => (record) => {
    const { role, type } = record;
    if (role !== 'user' && role !== 'assistant')
      return type === 'turn_ended' ? undefined : recorder.unknown(type ?? role);
    const { content } = fields(record.message);
    const key = recordKey(sessionId, recorder.subagent?.id, recorder.line);
    recorder.message(role === 'user' ? 'prompt' : 'reply', contentText(content), key);
    items(content).forEach(({ type: block, name, input }, position) => {
      if (block !== 'tool_use') return;
      recorder.call(undefined, cursorCall(name, input, recorder.os), key + recordKey(position));
    });
  },
};
