import { placedSources, type Placed } from '../../authoring/content.ts';
import { cleanPath, findInGroup, findSource, targetGroup } from '../../authoring/move/find.ts';
import { affectedProjects, planDemotion } from '../../authoring/move/plan.ts';
import { locatePlatform, projectRoot, requireProjectName, wiredProject } from '../../authoring/platform.ts';
import { projectsTaking, requireWorkTree, type WorkTree } from '../../authoring/work-tree.ts';
import { hasErrors, ValoxError } from '../../core/findings.ts';
import { formatCost } from '../../core/sources/cost.ts';
import { GROUPS_ROOT, layerName } from '../../core/sources/layers.ts';
import type { Layer } from '../../core/sources/model.ts';
import { didYouMean } from '../../core/suggest.ts';
import { defineCommand } from '../command.ts';
import { moveOutcome } from '../reports/move.ts';
import { SOURCE_OPTION } from '../options/platform.ts';
import { abbreviateNames } from '../reports/proposals.ts';

/** In `shared/`, else in the group that it names or the one group that has it. */
function namedSource(typed: string, tree: WorkTree): Placed {
  const path = cleanPath(typed);
  const holds = (layer: Layer): boolean =>
    placedSources(layer).some(({ kind, name }) => [name, `${kind}/${name}`].includes(path));
  if (holds(tree.shared)) return findSource(tree.shared, path);
  const [group, ...others] = [...tree.groups.values()].filter(holds);
  if (group && others.length > 0)
    throw new ValoxError(`Several groups have "${typed}".`, `Name one, as in ${group.root}/${path}.`);
  if (group) return findSource(group, path);
  return findInGroup(tree, path) ?? findSource(tree.shared, path.replace(/^shared\//, ''));
}

function targetLayer(to: string, tree: WorkTree, create: boolean, own: string | undefined): Layer {
  const path = cleanPath(to);
  if (path.startsWith(`${GROUPS_ROOT}/`) || (tree.groups.has(path) && !tree.projects.has(path) && path !== own))
    return targetGroup(tree, path, create);
  const projects = [...tree.projects.keys()];
  requireProjectName(to, projects);
  const near = tree.projects.has(to) ? '' : didYouMean(to, [...projects, ...tree.groups.keys()]);
  if (near && !create && to !== own)
    throw new ValoxError(`The platform has no project "${to}".${near}`, 'Correct the name, or add --create.');
  return tree.projects.get(to) ?? { kind: 'project', root: projectRoot(to), files: [] };
}

export default defineCommand({
  summary: 'Move a source from shared/ or a group to one project, or to a group',
  args: { '<name>': 'the source in shared/, or GROUP/NAME' },
  options: {
    to: { value: 'PROJECT', help: 'the project that keeps it, or groups/NAME' },
    create: { help: 'make the project or group even though one with a similar name exists' },
    source: SOURCE_OPTION,
  },
  writes: true,
  agentsMayRun: true,
  examples: [
    'valox demote migrations --to shop',
    'valox demote ruff --to groups/python',
    'valox demote skills/release --to shop --dry-run',
  ],
  run(invocation) {
    const {
      args: [typed = ''],
      options: { to, create, source },
      cwd,
      computer,
    } = invocation;
    if (to === undefined) throw new ValoxError('demote needs the project that keeps the source.', 'Add --to PROJECT.');
    const platform = locatePlatform(cwd, source, computer);
    const tree = requireWorkTree(platform);
    const target = targetLayer(to, tree, create, wiredProject(cwd));
    const isNew = !(target.kind === 'group' ? tree.groups : tree.projects).has(layerName(target));

    const move = planDemotion(tree, namedSource(typed, tree), target);
    const affected = hasErrors(move.findings)
      ? []
      : affectedProjects(tree, move).filter((project) => !projectsTaking(move.after, target).includes(project));
    const losers =
      move.source.layer.kind === 'shared'
        ? 'Every other repo'
        : `Every other repo that takes ${move.source.layer.root}/`;
    const effect = [
      ...(isNew ? [`"${layerName(target)}" is a new ${target.kind}.`] : []),
      `${losers}${affected.length > 0 ? ` (${abbreviateNames(affected)})` : ''} loses it, and saves ${formatCost(move.source.cost)} of context in every session.`,
    ];
    return moveOutcome(platform, move, { effect, affected }, invocation);
  },
});
