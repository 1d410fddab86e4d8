// A platform's committed state. Wired repos never see its work tree.
import { ValoxError } from '../../core/findings.ts';
import { FOLDER_MODE, FULL_ID, parseTree, shortId, type GitObject } from '../../core/snapshot/objects.ts';
import { walkPin, type PinnedFiles } from '../../core/snapshot/snapshot.ts';
import { isAncestor, readObjects } from '../../host/git/objects.ts';

export interface PlatformReader {
  /** The trees under `consumers/` by project name; undefined when the platform lacks the commit. */
  projectsAt(commit: string): Map<string, string> | undefined;
  /** L1, and the project's L2 if it has one. */
  pin(commit: string, project: string): PinnedFiles;
  isAncestor(older: string, newer: string): boolean;
}

const PINS_OF_A_FLEET = 3;
const MOST_READ_AHEAD = 10_000;

/** Objects never change, so one reader serves any number of repos from what it has already read. */
export function readPlatform(folder: string): PlatformReader {
  const objects = new Map<string, GitObject>();
  const projects = new Map<string, Map<string, string> | undefined>();
  const ancestry = new Map<string, boolean>();
  let pins = 0;

  function load(ids: readonly string[]): ReadonlyMap<string, GitObject> {
    const unread = [...new Set(ids)].filter((id) => !objects.has(id));
    for (const [id, object] of readObjects(folder, unread)) objects.set(id, object);
    return objects;
  }

  function projectsAt(commit: string): Map<string, string> | undefined {
    if (!projects.has(commit)) {
      const found = readObjects(folder, [commit, `${commit}:consumers`]);
      const [object, listing] = [found.get(commit), found.get(`${commit}:consumers`)];
      if (object) objects.set(commit, object);
      const folders = (listing?.type === 'tree' ? parseTree(listing.bytes) : []).filter(
        ({ mode }) => mode === FOLDER_MODE,
      );
      projects.set(commit, object?.type === 'commit' ? new Map(folders.map(({ name, id }) => [name, id])) : undefined);
    }
    return projects.get(commit);
  }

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
    const trees = projectsAt(commit);
    if (!trees) throw new ValoxError(`The platform at ${folder} has no commit ${shortId(commit)}.`);
    pins += 1;
    if (pins === PINS_OF_A_FLEET) readAhead([...trees.values()]);
    return walkPin({ commit, project, projectTree: trees.get(project) ?? null }, load);
  }

  function knownAncestor(older: string, newer: string): boolean {
    const pair = `${older}..${newer}`;
    if (!ancestry.has(pair)) ancestry.set(pair, isAncestor(folder, older, newer));
    return ancestry.get(pair) === true;
  }

  return { projectsAt, pin, isAncestor: knownAncestor };
}
