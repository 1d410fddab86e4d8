// Names a group after what its repos have in common.
import { slugify } from '../../import/formats.ts';

/** The files at a repo's root that tell what it is written in. The narrower of two overlapping stacks comes first. */
const STACKS: Record<string, RegExp> = {
  python: /^(pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt|Pipfile)$/,
  go: /^go\.(mod|work)$/,
  rust: /^Cargo\.toml$/,
  ruby: /^Gemfile$/,
  php: /^composer\.json$/,
  jvm: /^(pom\.xml|build\.gradle(\.kts)?)$/,
  dotnet: /\.(slnx?|[cf]sproj)$/,
  swift: /^Package\.swift$/,
  terraform: /\.tf$/,
  typescript: /^tsconfig\.json$/,
  node: /^package\.json$/,
};

export function findStacks(fileNames: readonly string[]): string[] {
  return Object.entries(STACKS).flatMap(([stack, marker]) =>
    fileNames.some((name) => marker.test(name)) ? stack : [],
  );
}

/** For each project, words that describe it: its stacks, then the words of its name. */
export type Traits = ReadonlyMap<string, readonly string[]>;

export function projectTraits(project: string, stacks: readonly string[]): string[] {
  return [...stacks, ...(project.toLowerCase().match(/[a-z]{3,}/g) ?? [])];
}

/** A trait that all of `members` have and few others do; failing that, the name of the group's first source. */
export function nameGroup(
  members: readonly string[],
  traits: Traits,
  firstSource: string,
  taken: ReadonlySet<string>,
): string {
  const describes = (trait: string): boolean =>
    members.every((member) => traits.get(member)?.includes(trait)) &&
    [...traits.values()].filter((each) => each.includes(trait)).length <= members.length * 1.25;
  const trait = traits.get(members[0] ?? '')?.find(describes);
  const names = [...(trait ? [trait, `${trait}-${firstSource}`] : []), firstSource].map((words) =>
    slugify(words, 'group'),
  );
  return names.find((name) => !taken.has(name)) ?? numbered(slugify(firstSource, 'group'), (name) => taken.has(name));
}

/** `name`, or the first of `name-2`, `name-3` and so on that is free. */
export function numbered(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}
