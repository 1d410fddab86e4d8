import { relative, resolve } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { quietly } from '../../core/quietly.ts';
import { headCommit } from '../../evidence/checkpoints/git-work.ts';
import { BOUNDS, type Checkpoint } from '../../evidence/checkpoints/model.ts';
import { checkpointsIn, openCheckpoint, type Opened } from '../../evidence/checkpoints/undo/find.ts';
import { undoCheckpoint } from '../../evidence/checkpoints/undo/restore.ts';
import { findCheckout, resolved } from '../../evidence/state/checkout.ts';
import { defineCommand } from '../command.ts';
import { listedCheckpoint, listLines, undoFindings, undoLines } from '../reports/undo.ts';

function withId(checkpoints: Checkpoint[], typed: string): Checkpoint[] {
  const found = checkpoints.filter(({ id }) => typed !== '' && id.startsWith(typed.toLowerCase()));
  if (found.length === 1) return found;
  throw new ValoxError(
    `${found.length === 0 ? 'No' : 'More than one'} checkpoint of this work tree has the id "${typed}".`,
    'Run `valox undo --list` for the ids. A file is named with --path.',
  );
}

/** An undo never moves a branch, so a reset's commits are only pointed out. */
function earlierHead({ checkpoint, contents: { head, areas } }: Opened): string[] {
  const wasReset = areas.some(({ harm, onlyUncommitted }) => harm === 'discard' && !onlyUncommitted);
  if (!head || !wasReset || quietly(() => headCommit(checkpoint.workTree)) === head) return [];
  return [`Before the call, HEAD was ${head.slice(0, 12)}. \`git reset --soft ${head.slice(0, 12)}\` moves it back.`];
}

export default defineCommand({
  summary: "Bring back what an agent's command deleted or overwrote",
  details:
    "Before an agent's shell command deletes or overwrites files, or discards work with git, Valox keeps a checkpoint " +
    `for ${BOUNDS.days} days. An undo changes only what that command destroyed, and keeps a checkpoint of its own.`,
  args: { '[id]': 'the checkpoint; by default the last one' },
  options: {
    list: { help: 'show the checkpoints of this work tree, newest first, each with its command' },
    path: {
      value: 'PATH',
      repeats: true,
      help: 'only this file or folder, by default from the last checkpoint that holds it',
    },
    force: { personOnly: true, help: 'also overwrite files that were changed again after the command' },
  },
  writes: true,
  agentsMayRun: true,
  examples: ['valox undo', 'valox undo --list', 'valox undo 3f9a1c07 --path src/cart.js'],
  run({ args: [id], options, cwd, computer: { valoxHome }, dryRun, valox }) {
    const here = findCheckout(cwd)?.repo.workTree ?? resolved(cwd);
    const all = checkpointsIn(valoxHome, here);
    const candidates = id === undefined ? all : withId(all, id);
    // A path may mean a link, or what it leads to.
    const paths = options.path
      .map((path) => resolve(cwd, path))
      .flatMap((path) => [resolved(path), resolve(resolved(cwd), relative(cwd, path))]);
    const open = (checkpoint: Checkpoint): Opened | undefined => openCheckpoint(valoxHome, checkpoint, paths);
    const scope = paths.length > 0 ? ` for ${options.path.join(', ')}` : '';

    if (options.list) {
      const listed = candidates.flatMap((checkpoint) => quietly(() => open(checkpoint)) ?? []);
      const closing =
        listed.length > 0
          ? `\nBring one back with \`${valox} undo ID\`.`
          : `There is no checkpoint${scope} in ${here}.`;
      return {
        lines: [...listed.flatMap((each) => listLines(each, here)), closing],
        data: { checkpoints: listed.map(listedCheckpoint) },
      };
    }

    let opened: Opened | undefined;
    for (const checkpoint of candidates) opened ??= open(checkpoint);
    if (!opened) {
      const what =
        id === undefined
          ? `there is no checkpoint${scope} in ${here}`
          : `the checkpoint ${id} holds nothing that was lost${scope}`;
      return { lines: [`Nothing to undo: ${what}.`], data: { steps: [] }, exitCode: 1 };
    }
    const undone = undoCheckpoint(valoxHome, opened, { force: options.force, dryRun });
    const closing = undone.wayBack ? [`To take this back, run \`${valox} undo ${undone.wayBack}\`.`] : [];
    const others = all.length > 1 ? [`\`${valox} undo --list\` shows the other checkpoints.`] : [];
    return {
      findings: undoFindings(opened, undone),
      lines: [...undoLines(opened, undone, here, dryRun), ...earlierHead(opened), ...closing, ...others],
      data: { checkpoint: listedCheckpoint(opened), ...undone },
    };
  },
});
