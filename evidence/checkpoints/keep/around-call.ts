import { join } from 'node:path';
import type { HookEvent } from '../../../core/hooks/events.ts';
import { redactSecrets } from '../../../core/secrets/redact.ts';
import { sha256 } from '../../../core/sha256.ts';
import { readState, removeFile, writeJson } from '../../../host/files.ts';
import type { CallContext } from '../../context.ts';
import { findCheckout } from '../../state/checkout.ts';
import { readCheckpoint } from '../store.ts';
import { locateTargets } from './locate.ts';
import { settleCheckpoint } from './settle.ts';
import { gather, takeCheckpoint } from './take.ts';
import { targetsIn } from './targets.ts';

const SENDS_TO_BACKGROUND = /(?<![&>|])&\s*(\n|$|\))|\b(nohup|disown|Start-Job)\b/;

/** Names the checkpoints of a call until it ends. Not every agent gives a call one id at both ends. */
function openCallFile(command: string, { stateFolder }: CallContext): string {
  return join(stateFolder, `checkpoints-${sha256(command).slice(0, 16)}.json`);
}

export function beforeCommand(command: string, { agent }: HookEvent, context: CallContext): void {
  const own = findCheckout(context.root)?.repo;
  if (!own) return;
  const occasion = { command: redactSecrets(command.slice(0, 4000)).slice(0, 2000), agent, startedIn: own.workTree };
  const ids = [...locateTargets(targetsIn(context.effects(), context.place), own)].flatMap(
    ([workTree, areas]) =>
      takeCheckpoint(context.computer.valoxHome, { ...occasion, workTree }, (folder) =>
        gather(workTree, areas, folder),
      ) ?? [],
  );
  if (ids.length > 0) writeJson(openCallFile(command, context), ids);
  else removeFile(openCallFile(command, context));
}

export function afterCommand(command: string, { call, result }: HookEvent, context: CallContext): void {
  const file = openCallFile(command, context);
  const ids = readState<string[]>(file) ?? [];
  removeFile(file);
  const isRunning = result?.job !== undefined && result.exitCode === undefined;
  // Such a command may not have done its harm yet, so its checkpoint stays whole.
  if ((call?.kind === 'shell' && call.background) || isRunning || SENDS_TO_BACKGROUND.test(command)) return;
  for (const id of ids) {
    const checkpoint = readCheckpoint(context.computer.valoxHome, id);
    if (checkpoint) settleCheckpoint(context.computer.valoxHome, checkpoint);
  }
}
