import { placedSources, type Placed } from '../../authoring/content.ts';
import { cleanPath, findInGroup, findSource, targetGroup } from '../../authoring/move/find.ts';
import { affectedProjects, isOverride, planPromotion, type Move } from '../../authoring/move/plan.ts';
import { locatePlatform, wiredProject } from '../../authoring/platform.ts';
import { projectsTaking, requireWorkTree, type WorkTree } from '../../authoring/work-tree.ts';
import { comparableCopy, proposalsFor } from '../../authoring/proposals.ts';
import { hasErrors, ValoxError } from '../../core/findings.ts';
import { contextCost, formatCost } from '../../core/sources/cost.ts';
import { layerName } from '../../core/sources/layers.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { didYouMean } from '../../core/suggest.ts';
import { count } from '../../core/text.ts';
import { defineCommand, type Outcome } from '../command.ts';
import { moveOutcome } from '../reports/move.ts';
import { SOURCE_OPTION, sourceArgument } from '../options/platform.ts';
import { proposalLines, abbreviateNames } from '../reports/proposals.ts';

function suggest(platform: string, tree: WorkTree, command: (source: string) => string): Outcome {
  const copies = [tree.shared, ...tree.projects.values()]
    .flatMap(placedSources)
    .filter((source) => !isOverride(tree, source))
    .map(comparableCopy);
  const proposals = proposalsFor(copies, tree.projects.size);
  const compared = `Compared ${count(copies.length, 'source')} in shared/ and ${count(tree.projects.size, 'project')}`;
  const found = proposals.length === 0 ? 'no project holds a copy of what another has' : `${proposals.length} copied`;
  return {
    data: { platform, proposals },
    lines: [`${compared}: ${found}.`, ...proposalLines(proposals, tree.projects.size, command)],
  };
}

/** `PROJECT/NAME` or `GROUP/NAME`, a path as the shell completes it, or in a wired repo the name alone. */
function namedSource(typed: string, tree: WorkTree, own: string | undefined): Placed {
  const { projects } = tree;
  const path = cleanPath(typed).replace(/^consumers\//, '');
  const [project = '', ...name] = path.split('/');
  const named = name.length > 0 ? projects.get(project) : undefined;
  if (named) return findSource(named, name.join('/'));
  const grouped = findInGroup(tree, path);
  if (grouped) return grouped;
  const wired = own === undefined ? undefined : projects.get(own);
  if (wired && (name.length === 0 || wired.files.some((file) => file.path.startsWith(`${project}/`))))
    return findSource(wired, path);
  if (name.length === 0)
    throw new ValoxError(`"${typed}" names no project.`, 'Write PROJECT/NAME; `valox list` shows the projects.');
  throw new ValoxError(
    `The platform has no project "${project}".${didYouMean(project, [...projects.keys(), ...tree.groups.keys()])}`,
    'See its projects with `valox list`.',
  );
}

function promotionEffect(
  tree: WorkTree,
  { source, target, moves, after }: Move,
  affected: readonly string[],
): string[] {
  const isGroup = target.kind === 'group';
  const grown = isGroup ? after.groups.get(layerName(target)) : after.shared;
  const total = formatCost(contextCost(resolveSources(grown ? [grown] : []).sources));
  const added = `Added context cost: ${formatCost(moves ? source.cost : 0)} in every session of each repo that lacked it${affected.length > 0 ? ` (${abbreviateNames(affected)})` : ''}.`;
  if (!isGroup) return [added, `All of shared/ then costs ${total}.`];
  const members = projectsTaking(tree, target);
  const joined = projectsTaking(after, target).filter((project) => !members.includes(project));
  return [
    ...(tree.groups.has(layerName(target)) ? [] : [`"${layerName(target)}" is a new group.`]),
    ...(affected.length > 0 ? [added] : []),
    ...(joined.length > 0 ? [`Now taking all of ${target.root}/: ${abbreviateNames(joined)}.`] : []),
    `All of ${target.root}/ then costs ${total}.`,
  ];
}

export default defineCommand({
  summary: "Move a project's source to shared/ or a group, or suggest which to move",
  details:
    'Identical copies in other projects are merged. A differing one stops the move and is shown, unless you add --replace.',
  args: { '[project/name]': 'the source; in a wired repo, the name is enough' },
  options: {
    to: { value: 'GROUP', help: 'move it to this group, which the projects that hold a copy then take' },
    replace: { help: 'let this version win over copies that differ' },
    create: { help: 'make the group even though one with a similar name exists' },
    source: SOURCE_OPTION,
  },
  writes: true,
  agentsMayRun: true,
  examples: [
    'valox promote',
    'valox promote shop/migrations',
    'valox promote shop/ruff --to python',
    'valox promote shop/skills/release --replace --dry-run',
  ],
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
    if (typed === undefined && (options.to !== undefined || options.replace))
      throw new ValoxError(
        '--to and --replace need the source to move.',
        'Add PROJECT/NAME; `valox promote` suggests some.',
      );
    if (typed === undefined)
      return suggest(
        platform,
        tree,
        (source) => `${valox} promote ${source}${sourceArgument(options.source, platform)}`,
      );

    const isForAll = options.to === undefined || cleanPath(options.to) === tree.shared.root;
    const target = isForAll ? tree.shared : targetGroup(tree, options.to ?? '', options.create);
    const move = planPromotion(tree, namedSource(typed, tree, wiredProject(cwd)), target, options.replace);
    const affected = hasErrors(move.findings) ? [] : affectedProjects(tree, move);
    return moveOutcome(platform, move, { effect: promotionEffect(tree, move, affected), affected }, invocation);
  },
});
