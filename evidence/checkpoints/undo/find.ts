import { isAtOrBelow } from '../areas.ts';
import { pathFrom } from '../keep/locate.ts';
import { touchedSince } from '../keep/settle.ts';
import { isEmpty } from '../keep/take.ts';
import type { Checkpoint, Contents } from '../model.ts';
import { allCheckpoints, readContents } from '../store.ts';
import { findLosses } from './losses.ts';

export interface Opened {
  checkpoint: Checkpoint;
  contents: Contents;
}

/** Newest first. */
export function checkpointsIn(valoxHome: string, workTree: string): Checkpoint[] {
  return allCheckpoints(valoxHome).filter((each) => each.workTree === workTree || each.startedIn === workTree);
}

/** Without the end of its call, a checkpoint holds all that was at risk. This leaves what differs now. */
function onlyChanged({ workTree, at }: Checkpoint, contents: Contents): Contents {
  if (contents.settled) return contents;
  const leftOut = touchedSince(workTree, contents.leftOut, at);
  return { ...contents, ...findLosses(workTree, contents), notLeftToHead: undefined, leftOut };
}

/** The part of a checkpoint at or below the absolute `paths`, or all of it. Undefined where that is nothing. */
export function openCheckpoint(
  valoxHome: string,
  checkpoint: Checkpoint,
  paths: readonly string[],
): Opened | undefined {
  const whole = onlyChanged(checkpoint, readContents(valoxHome, checkpoint));
  const bases = paths.flatMap((path) => pathFrom(checkpoint.workTree, path) ?? []);
  const isWanted = (path: string): boolean => paths.length === 0 || bases.some((base) => isAtOrBelow(base, path));
  const contents = {
    ...whole,
    files: whole.files.filter(({ path }) => isWanted(path)),
    git: whole.git.filter(({ kind, name }) => (kind === 'staged' ? isWanted(name) : paths.length === 0)),
    leftOut: whole.leftOut.filter(
      ({ path }) => isWanted(path) || bases.some((base) => isAtOrBelow(path.replace(/\/$/, ''), base)),
    ),
  };
  return isEmpty(contents) ? undefined : { checkpoint, contents };
}
