import { join } from 'node:path';
import { error, warning, type Finding } from '../../core/findings.ts';
import { count, formatBytes, oneLine } from '../../core/text.ts';
import { BOUNDS, type Checkpoint } from '../../evidence/checkpoints/model.ts';
import type { Opened } from '../../evidence/checkpoints/undo/find.ts';
import type { Step, Undone } from '../../evidence/checkpoints/undo/restore.ts';
import type { LeftOut } from '../../evidence/state/exact.ts';

const WHY_LEFT_OUT: Record<LeftOut['why'], string> = {
  ignored: 'ignored by git',
  huge: `huge: over ${formatBytes(BOUNDS.largestFile)}`,
  'over-budget': 'past the size of one checkpoint',
  repo: 'a git repo of its own',
  unreadable: 'unreadable',
};

function firstFew(items: readonly string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most - 1), `and ${items.length - most + 1} more`] : [...items];
}

function heading({ id, at, command }: Checkpoint): string {
  const line = oneLine(command);
  // Swedish writes the local time as ISO 8601 does.
  return `${id}  ${new Date(at).toLocaleString('sv')}  ${line.length > 200 ? `${line.slice(0, 200)}…` : line}`;
}

function describeWork(kind: Step['kind'], name: string): string {
  return {
    file: name,
    staged: `the staged version of ${name}`,
    stash: `the stash "${name}"`,
    branch: `the branch ${name}`,
  }[kind];
}

const describeLeftOut = ({ path, why }: LeftOut): string => `${path} (${WHY_LEFT_OUT[why]})`;

export function listLines({ checkpoint, contents }: Opened, here: string): string[] {
  const kept = [
    ...contents.files.map(({ path }) => path),
    ...contents.git.map(({ kind, name, before, after }) =>
      describeWork(kind, kind === 'stash' ? (before ?? after ?? name) : name),
    ),
  ];
  const row = (label: string, items: string[]): string[] =>
    items.length > 0 ? [`    ${label} ${firstFew(items, 6).join(', ')}`] : [];
  return [
    heading(checkpoint),
    ...row('in', checkpoint.workTree === here ? [] : [checkpoint.workTree]),
    ...row('holds', kept),
    ...row('left out', contents.leftOut.map(describeLeftOut)),
  ];
}

export function listedCheckpoint({ checkpoint, contents }: Opened): object {
  const { id, at, command, agent, workTree } = checkpoint;
  const git = contents.git.map(({ kind, name }) => ({ kind, name }));
  const files = contents.files.map(({ path }) => path);
  return { id, time: new Date(at).toISOString(), command, agent, workTree, files, git, leftOut: contents.leftOut };
}

export function undoFindings({ checkpoint, contents }: Opened, { steps, noWayBack }: Undone): Finding[] {
  const named = (wanted: (step: Step) => boolean): string =>
    firstFew(
      steps.filter(wanted).map(({ kind, name }) => describeWork(kind, name)),
      10,
    ).join(', ');
  const later = named(({ risk, done, error: failure }) => risk === 'later' && !done && !failure);
  const blocked = named(({ risk }) => risk === 'blocked');
  const overwritten = named(({ risk, done }) => risk === 'later' && done);
  const unsure = named(({ risk, done }) => risk === 'unsure' && done);
  const leftOut = firstFew(contents.leftOut.map(describeLeftOut), 10).join(', ');
  const failed = steps.filter((step) => step.error);
  const again = `valox undo ${checkpoint.id}`;
  const doubt = contents.settled ? 'changed again after the call' : 'changed, and perhaps not by this call';
  return [
    later &&
      error('undo-later-work', `Left alone, as later work (${doubt}): ${later}.`, {
        fix: `To overwrite that too, a person runs \`${again} --force\`, which can be undone.`,
      }),
    blocked &&
      error('undo-blocked', `A folder, file or link is now in the way of ${blocked}.`, {
        fix: `Move it aside, then run \`${again}\`.`,
      }),
    failed.length > 0 &&
      error('undo-failed', `Could not bring back ${named((step) => failed.includes(step))}: ${failed[0]!.error}`, {
        fix: `Mend that, then run \`${again}\`.`,
      }),
    overwritten && warning('undo-overwrote', `This overwrites later work in ${overwritten}.`),
    unsure &&
      warning(
        'undo-overwrote',
        `The end of the call was not seen, so this also overwrites any later work in ${unsure}.`,
      ),
    leftOut &&
      (contents.files.length + contents.git.length > 0 ? warning : error)(
        'undo-left-out',
        `Left out of the checkpoint, so not brought back: ${leftOut}.`,
      ),
    noWayBack && warning('undo-final', `This undo cannot itself be undone: ${noWayBack}.`),
  ].filter((finding) => typeof finding === 'object');
}

export function undoLines({ checkpoint }: Opened, { steps }: Undone, here: string, dryRun: boolean): string[] {
  const verbs = dryRun
    ? { restore: 'would restore', remove: 'would remove' }
    : { restore: 'restored', remove: 'removed' };
  const shown = ({ kind, name }: Step): string =>
    describeWork(kind, kind === 'file' && checkpoint.workTree !== here ? join(checkpoint.workTree, name) : name);
  const done = steps.filter((step) => step.done).map((step) => `${verbs[step.action]} ${shown(step)}`);
  const lines = done.length > 0 ? firstFew(done, 30) : ['nothing was changed'];
  const total = done.length > 30 ? [`${count(done.length, 'change')} in all`] : [];
  return [heading(checkpoint), ...[...lines, ...total].map((line) => `    ${line}`)];
}
