// What a move means for each project's project.yaml: its holders keep the source, and no exclusion is left dangling.
import { sharedSources, sourceLabel, sourcesNamed } from '../../core/sources/exclusions.ts';
import { isInLayer, layerName } from '../../core/sources/layers.ts';
import { sourceId } from '../../core/sources/layout.ts';
import type { Layer } from '../../core/sources/model.ts';
import type { ParsedSource } from '../../core/sources/parsed-layer.ts';
import { readProjectConfig } from '../../core/sources/project-config.ts';
import type { Placed } from '../content.ts';
import { withLayer, withProjectList } from '../groups/revise.ts';
import { projectLayers, type WorkTree } from '../work-tree.ts';

export interface Relocation {
  /** The source that moves, and every copy that goes with it. */
  gone: Placed[];
  target: Layer;
  /** Of the source at the target. */
  id: string;
}

const offered = (tree: WorkTree, project: string): ParsedSource[] => sharedSources(projectLayers(tree, project).layers);

function joinGroup(tree: WorkTree, project: Layer, group: Layer): WorkTree {
  const takes = projectLayers(tree, layerName(project)).layers.some(({ root }) => root === group.root);
  return takes ? tree : withLayer(tree, withProjectList(project, 'groups', { add: [layerName(group)] }));
}

function followExclusions(before: WorkTree, after: WorkTree, name: string, move: Relocation, holds: boolean): WorkTree {
  const project = after.projects.get(name) as Layer;
  const ids = [move.id, ...move.gone.map(sourceId)];
  const [was, now] = [offered(before, name), offered(after, name)];
  const moved = now.find(({ id, origin }) => id === move.id && isInLayer(origin, move.target));
  const remove: string[] = [];
  const add: string[] = [];
  for (const { name: entry } of readProjectConfig(project).exclude) {
    if (!sourcesNamed(entry, was).some(({ id }) => ids.includes(id))) continue;
    const named = sourcesNamed(entry, now);
    if (holds && moved && named.includes(moved)) {
      // The project had put its own version in the place of a shared one, and its version is now the shared one.
      remove.push(entry);
      add.push(...named.filter((each) => each !== moved).map(({ origin }) => origin.path));
    } else if (named.length === 0) {
      remove.push(entry);
      if (moved && !holds) add.push(sourceLabel(moved));
    }
  }
  return remove.length > 0 ? withLayer(after, withProjectList(project, 'exclude', { add, remove })) : after;
}

/** `moved` is `before` with the files in their new place. */
export function withMemberships(before: WorkTree, moved: WorkTree, move: Relocation): WorkTree {
  return [...moved.projects].reduce((tree, [name, project]) => {
    const holds = move.gone.some(({ layer }) => layer.root === project.root);
    const joined = holds && move.target.kind === 'group' ? joinGroup(tree, project, move.target) : tree;
    return followExclusions(before, joined, name, move, holds);
  }, moved);
}
