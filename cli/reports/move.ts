import { applyMove, type Move } from '../../authoring/move.ts';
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
  const refused = hasErrors(findings);
  const cost = { bytes: source.cost, tokens: estimateTokens(source.cost) };
  const data = { platform, from: source.fullPath, to, merged, cost, affected, moved: !refused && !dryRun, dryRun };
  if (refused) return { findings, data, lines: ['Nothing was moved.'] };
  if (!dryRun) await applyMove(platform, move);

  const [moved, removed] = dryRun ? ['Would move', 'Would remove'] : ['Moved', 'Removed'];
  const commit = `git -C ${quoteArgument(platform)} commit -m ${quoteArgument(`Move ${source.name} to ${to.slice(0, to.lastIndexOf(`/${source.kind}/`))}`)}`;
  return {
    findings,
    data,
    lines: [
      ...(moves ? [`${moved} ${source.fullPath} -> ${to}`] : []),
      ...(moves ? merged : [source.fullPath, ...merged]).map(
        (path) => `${removed} ${path}, an identical copy of ${to}`,
      ),
      ...effect,
      ...(dryRun
        ? []
        : ['', 'The change is staged. Commit it, then move the pins:', `  ${commit}`, `  ${valox} fleet update`]),
    ],
  };
}
