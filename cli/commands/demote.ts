import { findSource, planDemotion } from '../../authoring/move.ts';
import { locatePlatform, requireProjectName, wiredProject } from '../../authoring/platform.ts';
import { requireWorkTree } from '../../authoring/work-tree.ts';
import { ValoxError } from '../../core/findings.ts';
import { formatCost } from '../../core/sources/cost.ts';
import { didYouMean } from '../../core/suggest.ts';
import { defineCommand } from '../command.ts';
import { moveOutcome } from '../reports/move.ts';
import { SOURCE_OPTION } from '../options/platform.ts';
import { abbreviateNames } from '../reports/proposals.ts';

export default defineCommand({
  summary: 'Move a source from shared/ to one project',
  args: { '<name>': 'the source in shared/' },
  options: {
    to: { value: 'PROJECT', help: 'the project that keeps it' },
    create: { help: 'make the project even though one with a similar name exists' },
    source: SOURCE_OPTION,
  },
  writes: true,
  agentsMayRun: true,
  examples: ['valox demote migrations --to shop', 'valox demote skills/release --to shop --dry-run'],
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
    const projects = [...tree.projects.keys()];
    requireProjectName(to, projects);
    const isNew = !projects.includes(to);
    const near = didYouMean(to, projects);
    if (isNew && near && !create && to !== wiredProject(cwd))
      throw new ValoxError(`The platform has no project "${to}".${near}`, 'Correct the name, or add --create.');

    const move = planDemotion(tree, findSource(tree.shared, typed.replace(/^(\.[/\\])?shared[/\\]/, '')), to);
    const affected = projects.filter((project) => project !== to);
    const effect = [
      ...(isNew ? [`"${to}" is a new project.`] : []),
      `Every other repo${affected.length > 0 ? ` (${abbreviateNames(affected)})` : ''} loses it, and saves ${formatCost(move.source.cost)} of context in every session.`,
    ];
    return moveOutcome(platform, move, { effect, affected }, invocation);
  },
});
