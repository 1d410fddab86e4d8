// OpenCode keeps all sessions in one database, and exports one at a time as JSON. Both give the same records: the
// session's own, then each part of each message.
import { join, resolve } from 'node:path';
import { fields, isRecord, items, number, text, type Fields } from '../../core/formats/records.ts';
import { INJECTED_PREFIX } from '../../core/hooks/events.ts';
import type { TranscriptFormat } from '../../core/transcripts/format.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { recordKey } from '../../core/transcripts/records.ts';
import { recordedCalls } from '../common/recorded-call.ts';
import { BLOCKED_PREFIX, opencodeToolCall } from './tools.ts';

const opencodeCall = recordedCalls(opencodeToolCall);

const OTHER_PARTS = /^(step-start|step-finish|reasoning|patch|snapshot|file|agent|subtask|retry|compaction)$/;
const REFUSED = /^(Error: )?The user (rejected permission|has specified a rule)/;

const SESSIONS = `
  with recursive family(id, main) as (
    select id, null from session where parent_id is null or parent_id not in (select id from session)
    union select session.id, coalesce(main, family.id) from session join family on parent_id = family.id)
  select session.id, main as parentID, directory, title, time_updated as modified,
    (select total(octet_length(data)) from part where session_id = session.id) as bytes
  from session join family using (id) order by time_created`;

// A message's own data can hold the diff of all that the turn changed.
const PARTS = `
  select json_object('role', message.data ->> 'role', 'summary', message.data -> 'summary' = 'true',
    'created', message.data ->> '$.time.created', 'part', json(part.data)) as record
  from message join part on message_id = message.id
  where message.session_id = ? order by message.time_created, message.id, part.id`;

function readCall(recorder: Recorder, { tool, callID, state: given }: Fields, created: unknown): void {
  const state = fields(given);
  const id = text(callID) ?? '';
  const workdir = tool === 'bash' ? text(fields(state.input).workdir) : undefined;
  const cwd = workdir && !/^([\\/]|[a-z]:)/i.test(workdir) ? `${recorder.cwd}/${workdir}` : workdir;
  recorder.setTime(fields(state.time).start);
  recorder.call(id, opencodeCall(tool, state.input, recorder.os), recordKey(created, id), cwd);
  const error = text(state.error) ?? '';
  const { exit } = fields(state.metadata);
  // What Valox told the model after the call is stored as part of its output.
  const [output = ''] = (text(state.output) ?? '').split(`\n\n${INJECTED_PREFIX} `, 1);
  if (state.status === 'completed') recorder.ran(id, output, number(exit), exit === null);
  else if (state.status !== 'error') recorder.finish(id, 'unknown');
  else if (error.startsWith(BLOCKED_PREFIX) || REFUSED.test(error)) recorder.blocked(id, error);
  else recorder.ran(id, error, undefined, true);
}

export const opencodeTranscript: TranscriptFormat = {
  agent: 'opencode',
  folders: ({ env, home }) => [
    resolve(env.XDG_DATA_HOME || join(home, '.local/share'), 'opencode', env.OPENCODE_DB || 'opencode.db'),
  ],
  database: {
    name: /^opencode.*\.db$/,
    sessions: SESSIONS,
    records: PARTS,
    exportCommand: 'opencode export ID > FOLDER/ID.json',
  },
  document: {
    opening: /^(Exporting session: \S+)?\s*\{\s*"info":\s*\{\s*"id":\s*"ses_/,
    records: ({ info, messages }) => [
      fields(info),
      ...items(messages).flatMap((message) => {
        const { role, summary, time } = fields(message.info);
        return items(message.parts).map((part) => ({
          role,
          summary: summary === true,
          created: fields(time).created,
          part,
        }));
      }),
    ],
  },
  describe({ id, parentID, directory, title }) {
    const type = /\(@(\S+) subagent\)$/.exec(text(title) ?? '')?.[1];
    const subagent = text(parentID) ? { id: text(id) ?? '', type } : undefined;
    return { sessionId: text(parentID) ?? text(id), cwd: text(directory), subagent };
  },
  reader:
    (recorder) =>
    ({ role, summary, created, part }) => {
      if (!isRecord(part)) return;
      const type = text(part.type) ?? '';
      const said = text(part.text) ?? '';
      recorder.setTime(fields(part.time).start ?? created);
      if (type === 'tool') readCall(recorder, part, created);
      else if (type !== 'text' && !OTHER_PARTS.test(type)) recorder.unknown(type);
      else if (type !== 'text' || summary || part.ignored) return;
      else if (part.synthetic) recorder.machineText(said);
      else recorder.message(role === 'user' ? 'prompt' : 'reply', said, recordKey(created));
    },
};
