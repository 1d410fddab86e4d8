import { layerOwner, placedSources } from '../../authoring/content.ts';
import { findSource, planPromotion } from '../../authoring/move.ts';
import { locatePlatform, wiredProject } from '../../authoring/platform.ts';
import { workTreeLayers, requireWorkTree, type WorkTree } from '../../authoring/work-tree.ts';
import { comparableCopy, proposalsFor } from '../../authoring/proposals.ts';
import { ValoxError } from '../../core/findings.ts';
import { contextCost, formatCost } from '../../core/sources/cost.ts';
import type { Layer } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { didYouMean } from '../../core/suggest.ts';
import { count } from '../../core/text.ts';
import { defineCommand, type Outcome } from '../command.ts';
import { moveOutcome } from '../reports/move.ts';
import { SOURCE_OPTION, sourceArgument } from '../options/platform.ts';
import { proposalLines, abbreviateNames } from '../reports/proposals.ts';

function suggest(platform: string, tree: WorkTree, command: (source: string) => string): Outcome {
  const copies = workTreeLayers(tree).flatMap((layer) => placedSources(layer).map(comparableCopy));
  const proposals = proposalsFor(copies, tree.projects.size);
  const compared = `Compared ${count(copies.length, 'source')} in shared/ and ${count(tree.projects.size, 'project')}`;
  const found = proposals.length === 0 ? 'no project holds a copy of what another has' : `${proposals.length} copied`;
  return {
    data: { platform, proposals },
    lines: [`${compared}: ${found}.`, ...proposalLines(proposals, tree.projects.size, command)],
  };
}

/** `PROJECT/NAME`, a path as the shell completes it, or in a wired repo the name alone. */
function readTarget(typed: string, { projects }: WorkTree, own: string | undefined): [Layer, string] {
  const path = typed.replaceAll('\\', '/').replace(/^(\.\/)?consumers\//, '');
  const [project = '', ...name] = path.split('/');
  const named = name.length > 0 ? projects.get(project) : undefined;
  if (named) return [named, name.join('/')];
  const wired = own === undefined ? undefined : projects.get(own);
  if (wired && (name.length === 0 || wired.files.some((file) => file.path.startsWith(`${project}/`))))
    return [wired, path];
  if (name.length === 0)
    throw new ValoxError(`"${typed}" names no project.`, 'Write PROJECT/NAME; `valox list` shows the projects.');
  throw new ValoxError(
    `The platform has no project "${project}".${didYouMean(project, [...projects.keys()])}`,
    'See its projects with `valox list`.',
  );
}

export default defineCommand({
  summary: "Move a project's source to shared/, or suggest which to move",
  details: 'Identical copies in other projects are merged. A differing one stops the move and is shown.',
  args: { '[project/name]': 'the source; in a wired repo, the name is enough' },
  options: { source: SOURCE_OPTION },
  writes: true,
  agentsMayRun: true,
  examples: ['valox promote', 'valox promote shop/migrations', 'valox promote shop/skills/release --dry-run'],
  run(invocation) {
    const {
      args: [typed],
      options,
      cwd,
      computer,
      valox,
    } = invocation;
    const platform = locatePlatform(cwd, options.source, computer);
    const tree = requireWorkTree(platform);
    if (typed === undefined)
      return suggest(
        platform,
        tree,
        (source) => `${valox} promote ${source}${sourceArgument(options.source, platform)}`,
      );

    const move = planPromotion(tree, findSource(...readTarget(typed, tree, wiredProject(cwd))));
    const holders = new Set([move.source, ...move.merged].map(({ layer }) => layerOwner(layer)));
    const affected = move.moves ? [...tree.projects.keys()].filter((project) => !holders.has(project)) : [];
    const added = move.moves ? move.source.cost : 0;
    const total = contextCost(resolveSources([tree.shared]).sources) + added;
    const effect = [
      `Added context cost: ${formatCost(added)} in every session of each repo that lacked it${affected.length > 0 ? ` (${abbreviateNames(affected)})` : ''}.`,
      `All of shared/ then costs ${formatCost(total)}.`,
    ];
    return moveOutcome(platform, move, { effect, affected }, invocation);
  },
});
