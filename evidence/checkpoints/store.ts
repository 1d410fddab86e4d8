// Each checkpoint is a folder under VALOX_HOME that needs no other, so calls side by side take no lock.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { quietly } from '../../core/quietly.ts';
import { listFolder, readState, removeFolder, stat, writeFile } from '../../host/files.ts';
import { BOUNDS, type Checkpoint, type Contents } from './model.ts';

const DAY_MS = 24 * 3_600_000;

export const newId = (): string => randomBytes(4).toString('hex');

export const checkpointFolder = (valoxHome: string, id: string): string => join(valoxHome, 'checkpoints', id);

/** The header is written last: a folder without one is not a checkpoint yet. */
export function saveCheckpoint(valoxHome: string, checkpoint: Checkpoint, contents: Contents): void {
  const folder = checkpointFolder(valoxHome, checkpoint.id);
  writeFile(join(folder, 'contents.json'), JSON.stringify(contents), 0o600);
  writeFile(join(folder, 'checkpoint.json'), JSON.stringify(checkpoint), 0o600);
}

export function readCheckpoint(valoxHome: string, id: string): Checkpoint | undefined {
  const found = readState<Checkpoint>(join(checkpointFolder(valoxHome, id), 'checkpoint.json'));
  return found?.id === id ? found : undefined;
}

export function readContents(valoxHome: string, { id, version }: Checkpoint): Contents {
  const folder = checkpointFolder(valoxHome, id);
  if (version !== 1) throw new ValoxError(`A newer Valox took the checkpoint ${id}.`, 'Run `undo` with that version.');
  const contents = readState<Contents>(join(folder, 'contents.json'));
  if (!Array.isArray(contents?.files)) throw new ValoxError(`The checkpoint ${id} is damaged.`, `Delete ${folder}.`);
  return contents;
}

const storedIds = (valoxHome: string): string[] => listFolder(join(valoxHome, 'checkpoints')).map(({ name }) => name);

/** Newest first. */
export function allCheckpoints(valoxHome: string): Checkpoint[] {
  return storedIds(valoxHome)
    .flatMap((id) => readCheckpoint(valoxHome, id) ?? [])
    .sort((a, b) => b.at - a.at);
}

/** The oldest go first. */
export function pruneCheckpoints(valoxHome: string): void {
  const checkpoints = allCheckpoints(valoxHome);
  const remove = (id: string): void => quietly(() => removeFolder(checkpointFolder(valoxHome, id)));
  let bytes = 0;
  for (const [newer, checkpoint] of checkpoints.entries()) {
    bytes += checkpoint.bytes;
    const isOld = Date.now() - checkpoint.at > BOUNDS.days * DAY_MS;
    if (isOld || newer >= BOUNDS.count || bytes > BOUNDS.totalBytes) remove(checkpoint.id);
  }
  // What a killed hook left half written.
  const whole = new Set(checkpoints.map(({ id }) => id));
  for (const id of storedIds(valoxHome))
    if (!whole.has(id) && Date.now() - (stat(checkpointFolder(valoxHome, id))?.mtimeMs ?? 0) > DAY_MS) remove(id);
}
