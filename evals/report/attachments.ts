import { redactSecrets } from '../../core/secrets/redact.ts';
import type { AgentRun } from '../harness/agents/launch.ts';
import type { HookCall } from '../harness/observe/hook-trace.ts';
import { streamRecords } from '../../protocols/launcher.ts';
import type { Attachments } from './model.ts';
import { redacted } from './save.ts';

interface SessionRecord {
  run: AgentRun;
  transcript: string;
  hooks: readonly HookCall[];
  /** All that the model was told, where it was the scripted one. */
  context?: string;
}

const jsonLines = (records: readonly object[]): string =>
  records.map((each) => `${JSON.stringify(redacted(each))}\n`).join('');

/** Keeps one session's records for the report, and gives the path of its transcript. */
export function attachSession(attachments: Attachments, name: string, session: SessionRecord): string {
  const folder = `transcripts/${name.replace(/[^\p{L}\p{N}_.-]+/gu, '-')}`;
  const files = {
    'transcript.txt': redactSecrets(session.transcript),
    'context.txt': redactSecrets(session.context ?? ''),
    'stderr.txt': redactSecrets(session.run.stderr),
    'stream.jsonl': jsonLines(streamRecords(session.run.stdout)),
    'hooks.jsonl': jsonLines(session.hooks),
  };
  for (const [file, text] of Object.entries(files)) if (text) attachments.set(`${folder}/${file}`, text);
  return `${folder}/transcript.txt`;
}
