import { basename, dirname, join } from 'node:path';
import type { TranscriptFormat } from '../../core/transcripts/format.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { contentText, recordKey } from '../../core/transcripts/records.ts';
import { fields, items, number, parseFields, text, type Fields } from '../../core/formats/records.ts';
import { recordedCalls } from '../common/recorded-call.ts';
import { grokToolCall } from './tools.ts';

const grokCall = recordedCalls(grokToolCall);

const OTHER_UPDATES =
  'hook_(?!annotation)\\w+|agent_thought_chunk|available_commands_update|current_mode_update|plan|subagent_\\w+|task_\\w+|' +
  'auto_compact\\w*|compaction\\w*|retry_state|session_\\w+|rewind_marker';
const IS_OTHER_UPDATE = new RegExp(`^(?:${OTHER_UPDATES})$`);

function readUpdate(record: Fields): Fields {
  return fields(fields(record.params).update);
}

function readResult(recorder: Recorder, update: Fields): void {
  const { status, toolCallId } = update;
  if (status !== 'completed' && status !== 'failed') return;
  const id = text(toolCallId);
  const raw = fields(update.rawOutput);
  const output = contentText(items(update.content).map(({ content }) => content));
  const isRefusal =
    status === 'failed' && /^(?:Hook denied|User (?:rejected|cancelled)|.{0,80}Denied by permission)/i.test(output);
  if (isRefusal) recorder.blocked(id, output);
  // A failed command is `completed` too.
  else recorder.ran(id, output, number(raw.exit_code), status === 'failed');
}

/** The sessions of one working folder lie in a folder named by its URL-encoded path. */
function decodedFolder(name: string): string | undefined {
  try {
    return /^(?:%2F|[a-z]%3A)/i.test(name) ? decodeURIComponent(name) : undefined;
  } catch {
    return undefined;
  }
}

export const grokTranscript: TranscriptFormat = {
  agent: 'grok',
  folders: ({ env, home }) => [join(env.GROK_HOME || join(home, '.grok'), 'sessions')],
  recognises: (record) => typeof readUpdate(record).sessionUpdate === 'string',
  describe: (record) => ({
    sessionId: text(fields(record.params).sessionId),
    cwd: text(fields(readUpdate(record).rawOutput).current_dir),
  }),
  hints(file, read) {
    const summary = parseFields(read(join(dirname(file), 'summary.json'))) ?? {};
    const cwd = text(fields(summary.info).cwd) ?? decodedFolder(basename(dirname(dirname(file))));
    return { cwd, branch: text(summary.head_branch) };
  },
  children: {
    marker: '"subagent_spawned"',
    read(record) {
      const { sessionUpdate, child_session_id: id, subagent_type: type } = readUpdate(record);
      return sessionUpdate === 'subagent_spawned' && typeof id === 'string' ? { id, type: text(type) } : undefined;
    },
  },
  ignorable: new RegExp(
    `^\\{"timestamp":\\d+,"method":"[^"]*","params":\\{"sessionId":"[^"]*","update":\\{"sessionUpdate":"(?:${OTHER_UPDATES})"`,
  ),
  reader(recorder) {
    let promptIndex: unknown;
    return (record) => {
      const update = readUpdate(record);
      const meta = fields(fields(record.params)._meta);
      const type = text(update.sessionUpdate) ?? '';
      const key = recordKey(meta.eventId ?? fields(record.params).sessionId, meta.agentTimestampMs ?? record.timestamp);
      const chunk = text(fields(update.content).text) ?? '';
      recorder.setTime(meta.agentTimestampMs ?? (number(record.timestamp) ?? 0) * 1000);
      if (type === 'user_message_chunk') {
        const index = fields(update._meta).promptIndex;
        recorder.chunk('prompt', chunk, key, index !== promptIndex);
        promptIndex = index;
      } else if (type === 'agent_message_chunk') recorder.chunk('reply', chunk, key);
      else if (type === 'turn_completed') recorder.endMessage();
      else if (type === 'hook_annotation') recorder.machineText(text(update.message) ?? '');
      else if (type === 'tool_call_update') readResult(recorder, update);
      else if (type === 'tool_call') {
        const name = text(fields(fields(update._meta)['x.ai/tool']).name) ?? update.title;
        const call = grokCall(name, update.rawInput, recorder.os);
        recorder.call(text(update.toolCallId), call, key + recordKey(update.toolCallId));
        readResult(recorder, update);
      } else if (!IS_OTHER_UPDATE.test(type)) recorder.unknown(type);
    };
  },
};
