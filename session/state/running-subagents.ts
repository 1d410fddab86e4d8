// For an agent whose payloads never name a subagent. Its parent waits for it, so the calls in between are its own.
import { join } from 'node:path';
import { VERIFIER } from '../../core/agents.ts';
import type { HookEvent } from '../../core/hooks/events.ts';
import { quietly } from '../../core/quietly.ts';
import { listFolder, readState, removeFile, stat, writeJson } from '../../host/files.ts';
import { readRange } from '../../host/log-files.ts';
import type { SubagentSigns } from '../../protocols/dialect.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { sessionStateFolder } from './folder.ts';

interface Started {
  id: string;
  type?: string;
  /** As it was called: the size of the parent's transcript, and how many subagents had begun one. */
  parentBytes: number;
  transcripts: number;
}

function place(event: HookEvent, signs: SubagentSigns, path: string): Pick<Started, 'parentBytes' | 'transcripts'> {
  return {
    parentBytes: stat(path)?.size ?? 0,
    transcripts: listFolder(signs.transcriptsBeside(path, event.sessionId)).length,
  };
}

/** With several of different kinds at once, only a verdict says whose it is. */
function caller({ name, reply }: HookEvent, running: readonly Started[]): Started | undefined {
  if (running.every(({ type }) => type === running[0]?.type)) return running[0];
  const isVerdict = name === 'subagent-stop' && reply?.includes('VERDICT');
  return isVerdict ? running.find(({ type }) => type === VERIFIER) : undefined;
}

function track(event: HookEvent, signs: SubagentSigns, path: string, folder: string): HookEvent['subagent'] {
  const { name, call, subagent } = event;
  if (name === 'subagent-start') {
    const id = `${process.pid}-${process.hrtime.bigint()}`;
    writeJson(join(folder, id), { id, type: subagent?.type, ...place(event, signs, path) } satisfies Started);
    return { ...subagent, id };
  }
  const started = listFolder(folder).flatMap((file) => readState<Started>(join(folder, file.name)) ?? []);
  if (started.length === 0) return undefined;
  const now = place(event, signs, path);
  // One that was refused or cancelled has no end, so the parent's transcript has the last word.
  const over = started.filter(({ parentBytes }) =>
    signs.parentWentOn.test(readRange(path, parentBytes, now.parentBytes)),
  );
  const awaited = started.filter((each) => !over.includes(each));
  const returned = name === 'post-tool' && call?.kind === 'spawn' && awaited.find(({ type }) => type === call.subagent);
  for (const { id } of returned ? [...over, returned] : over) removeFile(join(folder, id));
  if (call?.kind === 'spawn' || !['pre-tool', 'post-tool', 'subagent-stop'].includes(name)) return undefined;
  // The calls that the parent made in the same turn are judged before the subagent begins.
  const found = caller(
    event,
    awaited.filter(({ transcripts }) => now.transcripts > transcripts),
  );
  return found && { id: found.id, type: found.type };
}

export function withRunningSubagent(event: HookEvent, valoxHome: string): HookEvent {
  const { transcriptPath } = event;
  const signs = DIALECTS[event.agent].subagentSigns;
  if (!signs || !transcriptPath) return event;
  const folder = join(sessionStateFolder(valoxHome, event), 'running');
  return { ...event, subagent: quietly(() => track(event, signs, transcriptPath, folder)) ?? event.subagent };
}
