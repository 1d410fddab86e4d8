// A platform's committed state. Wired repos never see its work tree.
import { cached } from '../../core/cached.ts';
import { ValoxError } from '../../core/findings.ts';
import { FOLDER_MODE, FULL_ID, parseTree, shortId, type GitObject } from '../../core/snapshot/objects.ts';
import { walkPin, type PinnedFiles } from '../../core/snapshot/snapshot.ts';
import type { WalkedLayer } from '../../core/snapshot/walk.ts';
import { GROUPS_ROOT } from '../../core/sources/layers.ts';
import { isAncestor, readObjects, recentAncestors } from '../../host/git/objects.ts';

export interface PlatformReader {
  /** The trees under `consumers/` by project name; undefined when the platform lacks the commit. */
  projectsAt(commit: string): Map<string, string> | undefined;
  /** The same for `groups/`. */
  groupsAt(commit: string): Map<string, string> | undefined;
  /** L1 with the project's groups, and its L2 if it has one. */
  pin(commit: string, project: string): PinnedFiles;
  isAncestor(older: string, newer: string): boolean;
}

const PINS_OF_A_FLEET = 3;
const MOST_READ_AHEAD = 10_000;

function subfolders(listing: GitObject | undefined): Map<string, string> {
  const entries = listing?.type === 'tree' ? parseTree(listing.bytes) : [];
  return new Map(entries.filter(({ mode }) => mode === FOLDER_MODE).map(({ name, id }) => [name, id]));
}

/** Objects never change, so one reader serves any number of repos from what it has already read. */
export function readPlatform(folder: string): PlatformReader {
  const objects = new Map<string, GitObject>();
  const walked = new Map<string, WalkedLayer>();
  const ancestry = new Map<string, boolean>();
  let pins = 0;

  function load(ids: readonly string[]): ReadonlyMap<string, GitObject> {
    const unread = [...new Set(ids)].filter((id) => !objects.has(id));
    for (const [id, object] of readObjects(folder, unread)) objects.set(id, object);
    return objects;
  }

  const treesAt = cached((commit: string) => {
    const found = readObjects(folder, [commit, `${commit}:consumers`, `${commit}:${GROUPS_ROOT}`]);
    const object = found.get(commit);
    if (object?.type !== 'commit') return undefined;
    objects.set(commit, object);
    return {
      projects: subfolders(found.get(`${commit}:consumers`)),
      groups: subfolders(found.get(`${commit}:${GROUPS_ROOT}`)),
    };
  });

  const ancestorsAt = cached((commit: string) => recentAncestors(folder, commit));

  /** Starting git costs more than reading, so a fleet reads every project at once, one level of folders at a time. */
  function readAhead(trees: readonly string[]): void {
    try {
      for (let ids = trees; ids.length > 0 && ids.length <= MOST_READ_AHEAD;) {
        load(ids);
        const folders = ids.map((id) => objects.get(id)).filter((object) => object?.type === 'tree');
        const entries = folders.flatMap((folder) => parseTree(folder!.bytes));
        ids = [...new Set(entries.map(({ id }) => id))].filter((id) => !objects.has(id));
      }
    } catch (thrown) {
      // What is wrong with one project is reported for the repo that uses it.
      if (!(thrown instanceof ValoxError)) throw thrown;
    }
  }

  function pin(commit: string, project: string): PinnedFiles {
    if (!FULL_ID.test(commit))
      throw new ValoxError(`The platform at ${folder} names commits by SHA-256, and a pin is a 40-character SHA-1.`);
    const trees = treesAt(commit);
    if (!trees) throw new ValoxError(`The platform at ${folder} has no commit ${shortId(commit)}.`);
    pins += 1;
    if (pins === PINS_OF_A_FLEET) readAhead([...trees.projects.values(), ...trees.groups.values()]);
    return walkPin(
      {
        commit,
        project,
        projectTree: trees.projects.get(project) ?? null,
        groupTrees: trees.groups,
        ancestors: ancestorsAt(commit),
      },
      load,
      walked,
    );
  }

  function knownAncestor(older: string, newer: string): boolean {
    const pair = `${older}..${newer}`;
    if (!ancestry.has(pair)) ancestry.set(pair, isAncestor(folder, older, newer));
    return ancestry.get(pair) === true;
  }

  return {
    projectsAt: (commit) => treesAt(commit)?.projects,
    groupsAt: (commit) => treesAt(commit)?.groups,
    pin,
    isAncestor: knownAncestor,
  };
}
