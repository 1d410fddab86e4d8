import { applyMove } from '../../authoring/move/apply.ts';
import type { Move } from '../../authoring/move/plan.ts';
import { hasErrors } from '../../core/findings.ts';
import { estimateTokens } from '../../core/sources/cost.ts';
import { quoteArgument } from '../../core/text.ts';
import type { Invocation, Outcome } from '../command.ts';

/** Carries out a promotion or demotion and reports it. `effect` says what it means for the `affected` projects. */
export async function moveOutcome(
  platform: string,
  move: Move,
  { effect, affected }: { effect: string[]; affected: string[] },
  { dryRun, valox }: Pick<Invocation, 'dryRun' | 'valox'>,
): Promise<Outcome> {
  const { source, to, moves, findings } = move;
  const merged = move.merged.map(({ fullPath }) => fullPath);
  const replaced = move.replaced.map(({ fullPath }) => fullPath);
  const edited = move.edits.map(({ path }) => path);
  const refused = hasErrors(findings);
  const cost = { bytes: source.cost, tokens: estimateTokens(source.cost) };
  const data = {
    platform,
    from: source.fullPath,
    to,
    merged,
    replaced,
    edited,
    cost,
    affected,
    moved: !refused && !dryRun,
    dryRun,
  };
  if (refused) return { findings, data, lines: ['Nothing was moved.'] };
  if (!dryRun) await applyMove(platform, move);

  const [moved, removed, wrote] = dryRun
    ? ['Would move', 'Would remove', 'Would write']
    : ['Moved', 'Removed', 'Wrote'];
  // The pinned commit's message is stored in every wired repo, where a group's name does not belong.
  const subject = `Move ${source.name} to ${move.target.kind === 'group' ? 'a group' : move.target.root}`;
  const commit = `git -C ${quoteArgument(platform)} commit -m ${quoteArgument(subject)}`;
  return {
    findings,
    data,
    lines: [
      ...(moves ? [`${moved} ${source.fullPath} -> ${to}`] : []),
      ...(moves ? merged : [source.fullPath, ...merged]).map(
        (path) => `${removed} ${path}, an identical copy of ${to}`,
      ),
      ...replaced.map((path) => `${removed} ${path}, which differed; git's history keeps it`),
      ...edited.map((path) => `${wrote} ${path}`),
      ...effect,
      ...(dryRun
        ? []
        : [
            '',
            'The change is staged. Commit it, then move the pins:',
            `  ${commit}`,
            `  ${valox} fleet update --affected`,
          ]),
    ],
  };
}
