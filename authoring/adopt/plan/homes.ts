// Gives each shared thing one home: shared/ when all or nearly all repos have it, otherwise a group of those that do.
import { groupRoot } from '../../../core/sources/layers.ts';
import { SHARED_ROOT } from '../../platform.ts';
import { projectsHolding, type Outcome } from '../model.ts';
import { nameGroup, type Traits } from './group-names.ts';

/** From this share of the repos on, a few exclusions say it more plainly than a group of nearly everyone. */
const NEARLY_ALL = 0.8;

export interface Surroundings {
  traits: Traits;
  /** False where repos outside this run take shared/ too, and would gain what is put there. */
  mayUseShared: boolean;
  /** The platform's groups, each with the projects that take it. A pack has none, since nothing is added to one. */
  groups: ReadonlyMap<string, readonly string[]>;
  /** Every source that the platform has, as its layer's root, kind and name. */
  occupied: ReadonlySet<string>;
}

/** The root of the layer for each outcome that adds a source. Repos that are left apart count, so that they can join later. */
export function chooseHomes(outcomes: readonly Outcome[], around: Surroundings): Map<Outcome, string> {
  const occupied = new Set(around.occupied);
  const groupNames = new Set(around.groups.keys());
  const groupByMembers = new Map([...around.groups].map(([name, members]) => [members.toSorted().join('/'), name]));

  function homeFor({ taken, apart, cluster }: Outcome, name: string): string {
    const members = projectsHolding([...taken.map(({ piece }) => piece), ...apart]).sort();
    const isFree = (root: string): boolean => !occupied.has(`${root}/${cluster.versions[0].draft.kind}/${name}`);
    if (around.mayUseShared && members.length >= around.traits.size * NEARLY_ALL && isFree(SHARED_ROOT))
      return SHARED_ROOT;
    const known = groupByMembers.get(members.join('/'));
    if (known && isFree(groupRoot(known))) return groupRoot(known);
    const group = nameGroup(members, around.traits, name, groupNames);
    groupNames.add(group);
    groupByMembers.set(members.join('/'), group);
    return groupRoot(group);
  }

  return new Map(
    outcomes.map((outcome) => {
      const { kind } = outcome.cluster.versions[0].draft;
      const root = homeFor(outcome, outcome.cluster.name);
      occupied.add(`${root}/${kind}/${outcome.cluster.name}`);
      return [outcome, root];
    }),
  );
}
