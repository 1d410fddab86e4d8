// Which groups a project takes.
import { error, type Finding } from '../findings.ts';
import { didYouMean } from '../suggest.ts';
import { groupRoot } from './layers.ts';
import type { Mention } from './mentions.ts';
import type { Layer } from './model.ts';
import { readProjectConfig } from './project-config.ts';

/**
 * The groups that `valox.yaml` gives every project and then the project's own, in the order in which they apply.
 * `known` holds all the platform's groups by name.
 */
export function takenGroups<Group>(
  forEveryone: readonly Mention[],
  project: Layer | undefined,
  known: ReadonlyMap<string, Group>,
): { groups: Map<string, Group>; findings: Finding[] } {
  const groups = new Map<string, Group>();
  const findings: Finding[] = [];
  for (const { name, ...place } of [...forEveryone, ...(project ? readProjectConfig(project).groups : [])]) {
    const group = known.get(name);
    if (group !== undefined) groups.set(name, group);
    else {
      const message = `There is no group "${name}".${didYouMean(name, [...known.keys()])}`;
      const fix = `Correct the name, or commit the group's sources in ${groupRoot(name)}/.`;
      findings.push(error('unknown-group', message, { ...place, fix }));
    }
  }
  return { groups, findings };
}
