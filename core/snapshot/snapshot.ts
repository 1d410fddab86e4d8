// The git objects of the sources that one project uses, and the walk from the pin to its files.
import type { Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { layerLocks } from '../sources/exclusions.ts';
import { takenGroups } from '../sources/groups.ts';
import { groupRoot, inRankOrder } from '../sources/layers.ts';
import type { Layer } from '../sources/model.ts';
import { parsePlatformConfig, PLATFORM_CONFIG } from '../sources/platform-config.ts';
import { formatBytes } from '../text.ts';
import { FOLDER_MODE, parseCommit, parseTree, type CommitInfo, type GitObject } from './objects.ts';
import { requireObject, tooMuch, walkLayers, type LayerTree, type ObjectSource, type WalkedLayer } from './walk.ts';

export interface SnapshotHead {
  commit: string;
  project: string;
  /**
   * The tree at `consumers/<project>`, or null when there is none. The listing of `consumers/` would name other
   * projects, so it is left out, and only the platform can confirm this link.
   */
  projectTree: string | null;
  /** Trees under `groups/` by name, whose listing is left out likewise. A snapshot keeps those that the project takes. */
  groupTrees: ReadonlyMap<string, string>;
  /** Short ids of the commits before it, by which a merge of two pins finds the newer without the platform. */
  ancestors?: readonly string[];
}

export interface Snapshot extends SnapshotHead {
  /** The lowest format version that can hold these sources. */
  version: 1 | 2;
  objects: Map<string, GitObject>;
}

export interface PinnedFiles {
  snapshot: Snapshot;
  commit: CommitInfo;
  platformConfig?: Uint8Array;
  layers: Layer[];
  /** The groups that are named and do not exist. */
  findings: Finding[];
}

/** Parts of a layer that a reader of version 1 does not know. The higher version makes it refuse the whole repo. */
const SINCE_VERSION_2 = /^(project\.yaml$|mcp\/)/;

function needsVersion2(layer: Layer): boolean {
  return (
    layer.kind === 'group' || layer.files.some(({ path }) => SINCE_VERSION_2.test(path)) || layerLocks(layer).length > 0
  );
}

/**
 * Walks from the commit to every source. The snapshot in the result holds exactly the objects that were passed.
 * Callers that walk many projects share one `walked`, so that each layer is read and parsed once.
 */
export function walkPin(
  head: SnapshotHead,
  source: ObjectSource,
  walked: Map<string, WalkedLayer> = new Map(),
): PinnedFiles {
  const objects = new Map<string, GitObject>();
  function load(id: string, type: GitObject['type']): Buffer {
    const object = requireObject(source([id]), id, type);
    objects.set(id, object);
    return object.bytes;
  }
  function walk(trees: readonly LayerTree[]): Layer[] {
    const key = ({ root, id }: LayerTree): string => `${id} ${root}`;
    const unread = trees.filter((tree) => !walked.has(key(tree)));
    walkLayers(unread, source).forEach((each, index) => walked.set(key(unread[index] as LayerTree), each));
    return trees.map((tree) => {
      const each = walked.get(key(tree)) as WalkedLayer;
      for (const [id, object] of each.objects) objects.set(id, object);
      return each.layer;
    });
  }

  const commitBytes = load(head.commit, 'commit');
  if (commitBytes.length > LIMITS.sourceFileBytes)
    throw tooMuch(`The commit's message is over ${formatBytes(LIMITS.sourceFileBytes)}`);
  const commit = parseCommit(commitBytes);
  const top = parseTree(load(commit.tree, 'tree'));
  const configEntry = top.find(({ name, mode }) => name === PLATFORM_CONFIG && mode.startsWith('100'));
  const platformConfig = configEntry && load(configEntry.id, 'blob');
  const sharedTree = top.find(({ name, mode }) => name === 'shared' && mode === FOLDER_MODE)?.id;
  const trees: LayerTree[] = [];
  if (sharedTree) trees.push({ kind: 'shared', root: 'shared', id: sharedTree });
  if (head.projectTree) trees.push({ kind: 'project', root: `consumers/${head.project}`, id: head.projectTree });
  const fixed = walk(trees);

  const project = fixed.find(({ kind }) => kind === 'project');
  const { groups, findings } = takenGroups(parsePlatformConfig(platformConfig).config.groups, project, head.groupTrees);
  const layers = inRankOrder([
    ...fixed,
    ...walk([...groups].map(([name, id]) => ({ kind: 'group', root: groupRoot(name), id }))),
  ]);
  const version = layers.some(needsVersion2) ? 2 : 1;
  return { commit, platformConfig, layers, findings, snapshot: { ...head, groupTrees: groups, version, objects } };
}
