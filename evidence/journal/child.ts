// For an agent whose subagents are sessions of their own, and name their parent only as they end.
import { dirname, join } from 'node:path';
import type { HookEvent } from '../../core/hooks/events.ts';
import { safeName } from '../../core/safe-name.ts';
import { resolvePath } from '../../guards/effects/paths.ts';
import { appendFile, exists, listFolder, removeFile, rename } from '../../host/files.ts';
import { journalFolder, threadId, type CallContext } from '../context.ts';
import { committedState, locateInRepo, ownCheckout } from '../state/checkout.ts';
import { editedPaths, journalCalls, type CallEntry } from './entries.ts';
import { baselineFolder, keepBaseline } from './notes.ts';
import { journalFile, readJournal, record } from './store.ts';

/** Moves the subagent's calls into its parent's journal. A second time, there is nothing left to move. */
export function adoptChildCalls(event: HookEvent, context: CallContext): void {
  const { sessionId } = event.subagent ?? {};
  if (sessionId === undefined || sessionId === event.sessionId) return;
  const folder = journalFolder(context);
  const child = join(dirname(context.stateFolder), `${event.agent}-${safeName(sessionId)}`);
  const calls = journalCalls(readJournal(child)).map((call) => ({ ...call, by: threadId(event) }));
  if (calls.length === 0) return;
  if (exists(join(child, 'objects')))
    appendFile(join(folder, 'objects/info/alternates'), `${join(child, 'objects')}\n`);
  for (const { name } of listFolder(baselineFolder(child)))
    if (!exists(join(baselineFolder(folder), name)))
      rename(join(baselineFolder(child), name), join(baselineFolder(folder), name));
  record(folder, ...calls);
  removeFile(journalFile(child));
}

/** The files that the agent says its subagent changed, where no call on record did. */
export function recordChildEdits(event: HookEvent, context: CallContext): void {
  const { changedFiles = [] } = event.subagent ?? {};
  if (changedFiles.length === 0) return;
  const [folder, own] = [journalFolder(context), ownCheckout(context.root)];
  const known = new Set(
    journalCalls(readJournal(folder))
      .filter(({ by }) => by === threadId(event))
      .flatMap(editedPaths),
  );
  for (const file of changedFiles) {
    const found = locateInRepo(own, resolvePath(file, context.place));
    if (!found || known.has(found.path)) continue;
    const call: CallEntry = {
      kind: 'call',
      at: Date.now(),
      status: 'ok',
      steps: [{ edit: found.path }],
      checkout: found.checkout.other,
    };
    record(folder, call);
    keepBaseline(folder, found.checkout, () => committedState(found.checkout));
  }
}
