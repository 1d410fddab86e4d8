import { join } from 'node:path';
import { isRecord, fields, number, text, type Fields } from '../../core/formats/records.ts';
import type { TranscriptFormat } from '../../core/transcripts/format.ts';
import type { SubagentIdentity } from '../../core/transcripts/model.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { recordKey } from '../../core/transcripts/records.ts';
import { recordedCalls } from '../common/recorded-call.ts';
import { copilotToolCall } from './tools.ts';

const copilotCall = recordedCalls(copilotToolCall);

const OTHER_TYPES =
  'hook\\.\\w+|system\\.\\w+|permission\\.\\w+|skill\\.\\w+|model\\.\\w+|abort|subagent\\.(?!started)\\w+|' +
  'assistant\\.(?!message")\\w+|session\\.(?!start|resume|context_changed)\\w+';
const IS_OTHER_TYPE = new RegExp(`^(?:${OTHER_TYPES})$`);

function readResult(recorder: Recorder, data: Fields): void {
  const id = text(data.toolCallId);
  const { code, message } = fields(data.error);
  const output = text(fields(data.result).content) ?? text(message) ?? '';
  const failed = data.success === false;
  if (failed && (code === 'denied' || code === 'rejected' || /^(?:Denied by|Permission denied and)/.test(output))) {
    recorder.blocked(id, output);
    // A failed command still has `success: true`.
  } else recorder.ran(id, output, number(fields(data.shellExecution).exitCode), failed);
}

export const copilotTranscript: TranscriptFormat = {
  agent: 'copilot',
  folders: ({ env, home }) => [join(env.COPILOT_HOME || join(home, '.copilot'), 'session-state')],
  recognises: ({ type, data }) =>
    isRecord(data) && /^(?:session\.start|user\.message|tool\.execution_)/.test(text(type) ?? ''),
  describe: ({ type, data }) =>
    type === 'session.start'
      ? { sessionId: text(fields(data).sessionId), cwd: text(fields(fields(data).context).cwd) }
      : {},
  ignorable: new RegExp(`^\\{"type":"(?:${OTHER_TYPES})"`),
  reader(recorder) {
    const subagents = new Map<string, SubagentIdentity>();
    return (record) => {
      const type = text(record.type) ?? '';
      const data = fields(record.data);
      const agentId = text(record.agentId);
      const key = recordKey(record.id, record.timestamp);
      recorder.setTime(record.timestamp);
      recorder.subagent = agentId === undefined ? undefined : (subagents.get(agentId) ?? { id: agentId });
      if (type === 'user.message') {
        // Of the messages that name a source, only a parent's task for its subagent is a prompt.
        const source = text(data.source) ?? 'user';
        if (source === 'user' || agentId !== undefined) recorder.message('prompt', text(data.content) ?? '', key);
        else recorder.machineText(text(data.content) ?? '');
      } else if (type === 'assistant.message') recorder.message('reply', text(data.content) ?? '', key);
      else if (type === 'tool.execution_start') {
        recorder.call(text(data.toolCallId), copilotCall(data.toolName, data.arguments, recorder.os), key);
      } else if (type === 'tool.execution_complete') readResult(recorder, data);
      else if (type === 'subagent.started' && agentId)
        subagents.set(agentId, { id: agentId, type: text(data.agentName) });
      else if (['session.start', 'session.resume', 'session.context_changed'].includes(type)) {
        const context = fields(data.context ?? data);
        recorder.cwd = text(context.cwd) ?? recorder.cwd;
        recorder.branch = text(context.branch) ?? recorder.branch;
      } else if (!IS_OTHER_TYPE.test(type)) recorder.unknown(type);
    };
  },
};
