// Turns what the repos share into a platform, and into what each repo takes from it and gives up.
import { isPack, layerName } from '../../../core/sources/layers.ts';
import type { Layer } from '../../../core/sources/model.ts';
import { placedSources, type Placed } from '../../content.ts';
import { withFiles, withLayer } from '../../groups/revise.ts';
import { SHARED_ROOT } from '../../platform.ts';
import { projectLayers, type WorkTree } from '../../work-tree.ts';
import type { Choice, Outcome, Taken } from '../model.ts';
import type { Survey } from '../survey.ts';
import type { Candidates } from './candidates.ts';
import { wordingKey } from './clusters.ts';
import { projectTraits } from './group-names.ts';
import { chooseHomes } from './homes.ts';
import { decideOutcome } from './outcomes.ts';
import { planProject, type ProjectChoices, type ProjectPlan } from './project.ts';

export interface Choices extends ProjectChoices {
  /** By a cluster's id. */
  drift: ReadonlyMap<string, Choice>;
  /** No repo outside this run takes shared/. */
  mayUseShared: boolean;
}

export interface Placement extends Outcome {
  /** Absent when nothing of the cluster is shared. */
  source?: Placed;
  change?: 'added' | 'changed';
}

export interface AdoptionPlan {
  tree: WorkTree;
  placements: Placement[];
  projects: ProjectPlan[];
}

function groupMembers(tree: WorkTree): Map<string, string[]> {
  const members = new Map([...tree.groups.keys()].map((name) => [name, [] as string[]]));
  for (const project of tree.projects.keys())
    for (const layer of projectLayers(tree, project).layers)
      if (layer.kind === 'group' && !isPack(layer)) members.get(layerName(layer))?.push(project);
  return members;
}

function layerAt(tree: WorkTree, root: string): Layer {
  const blank: Layer = { kind: 'group', root, files: [] };
  return root === SHARED_ROOT ? tree.shared : (tree.groups.get(layerName(blank)) ?? blank);
}

/** Writes each outcome's version into its home, in place of the version that is there. */
function withSharedVersions(before: WorkTree, homes: ReadonlyMap<Outcome, string>): WorkTree {
  let tree = before;
  for (const [{ shared, cluster }, root] of homes) {
    const old = cluster.versions[0].source?.files ?? [];
    const layer = layerAt(tree, root);
    const rest = { ...layer, files: layer.files.filter(({ path }) => !old.some((file) => file.path === path)) };
    tree = withLayer(tree, withFiles(rest, shared?.files(cluster.name) ?? []));
  }
  return tree;
}

export function planAdoption(candidates: Candidates, surveys: readonly Survey[], choices: Choices): AdoptionPlan {
  const outcomes = candidates.clusters.map((cluster) => decideOutcome(cluster, choices.drift.get(cluster.id)));
  const existing = ({ cluster }: Outcome): Placed | undefined => cluster.versions[0].source;
  const homes = chooseHomes(
    outcomes.filter((outcome) => outcome.shared && !existing(outcome)),
    {
      traits: new Map(surveys.map(({ project, stacks }) => [project, projectTraits(project, stacks)])),
      mayUseShared: choices.mayUseShared,
      groups: groupMembers(candidates.tree),
      occupied: new Set(
        [...candidates.byRoot].flatMap(([root, all]) => all.map(({ kind, name }) => `${root}/${kind}/${name}`)),
      ),
    },
  );
  for (const outcome of outcomes) {
    const [source, { shared, cluster }] = [existing(outcome), outcome];
    if (source && shared && wordingKey(shared) !== wordingKey(cluster.versions[0].draft))
      homes.set(outcome, source.layer.root);
  }

  let tree = withSharedVersions(candidates.tree, homes);
  const byRoot = new Map(candidates.byRoot);
  for (const root of new Set(homes.values())) byRoot.set(root, placedSources(layerAt(tree, root)));
  const placements = outcomes.map((outcome): Placement => {
    const { kind } = outcome.cluster.versions[0].draft;
    const home = byRoot.get(homes.get(outcome) ?? existing(outcome)?.layer.root ?? '');
    const source = home?.find((each) => each.kind === kind && each.name === outcome.cluster.name);
    return { ...outcome, source, change: homes.has(outcome) ? (existing(outcome) ? 'changed' : 'added') : undefined };
  });

  const takenBy = new Map(surveys.map(({ project }) => [project, new Map<Taken, Placed>()]));
  const moves = placements.flatMap(({ source, taken }) => (source ? taken.map((each) => [each, source] as const) : []));
  for (const [taken, source] of [...candidates.copiesOfOwn, ...moves])
    takenBy.get(taken.piece.project)?.set(taken, source);

  const projects = surveys.map((survey) =>
    planProject(survey, takenBy.get(survey.project) ?? new Map(), { before: candidates, byRoot }, choices),
  );
  tree = {
    ...tree,
    projects: new Map([...tree.projects, ...projects.map(({ survey, layer }) => [survey.project, layer] as const)]),
  };
  return { tree, placements, projects };
}
