// The git objects of the sources that one project uses, and the walk from the pin to its files.
import { ValoxError } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import type { Layer, SourceFile } from '../sources/model.ts';
import { PLATFORM_CONFIG } from '../sources/platform-config.ts';
import { compareText, formatBytes } from '../text.ts';
import {
  FOLDER_MODE,
  parseCommit,
  parseTree,
  shortId,
  type CommitInfo,
  type GitObject,
  type TreeEntry,
} from './objects.ts';

export interface SnapshotHead {
  commit: string;
  project: string;
  /**
   * The tree at `consumers/<project>`, or null when there is none. The listing of `consumers/` would name other
   * projects, so it is left out, and only the platform can confirm this link.
   */
  projectTree: string | null;
}

export interface Snapshot extends SnapshotHead {
  objects: Map<string, GitObject>;
}

export interface PinnedFiles {
  snapshot: Snapshot;
  commit: CommitInfo;
  platformConfig?: Uint8Array;
  layers: Layer[];
}

/** Gives the objects with these ids. It is asked for a whole level at a time, so that git is started only a few times. */
type ObjectSource = (ids: readonly string[]) => ReadonlyMap<string, GitObject>;

interface Found {
  layer: Layer;
  path: string;
  entry: TreeEntry;
}

const SPECIAL_MODES: Record<string, string> = { '120000': 'a symbolic link', '160000': 'a submodule' };

function tooMuch(what: string): ValoxError {
  return new ValoxError(
    `${what}, which is past what Valox accepts.`,
    'Remove it from the platform, commit, and run the command again.',
  );
}

/** Walks from the commit to every source. The snapshot in the result holds exactly the objects that were passed. */
export function walkPin(head: SnapshotHead, source: ObjectSource): PinnedFiles {
  const objects = new Map<string, GitObject>();
  function load(ids: readonly string[], type: GitObject['type']): Buffer[] {
    const loaded = source(ids);
    return ids.map((id) => {
      const object = loaded.get(id);
      if (object?.type !== type)
        throw new ValoxError(`The ${type} ${shortId(id)} is missing, or does not match its hash.`);
      objects.set(id, object);
      return object.bytes;
    });
  }
  const loadOne = (id: string, type: GitObject['type']): Buffer => load([id], type)[0] as Buffer;

  const commitBytes = loadOne(head.commit, 'commit');
  if (commitBytes.length > LIMITS.sourceFileBytes)
    throw tooMuch(`The commit's message is over ${formatBytes(LIMITS.sourceFileBytes)}`);
  const commit = parseCommit(commitBytes);
  const top = parseTree(loadOne(commit.tree, 'tree'));
  const configEntry = top.find(({ name, mode }) => name === PLATFORM_CONFIG && mode.startsWith('100'));
  const roots: [Layer, string | null | undefined][] = [
    [
      { kind: 'shared', root: 'shared', files: [] },
      top.find(({ name, mode }) => name === 'shared' && mode === FOLDER_MODE)?.id,
    ],
    [{ kind: 'project', root: `consumers/${head.project}`, files: [] }, head.projectTree],
  ];

  const files: Found[] = [];
  let level = roots.flatMap(([layer, id]): Found[] =>
    id ? [{ layer, path: '', entry: { mode: FOLDER_MODE, name: '', id } }] : [],
  );
  let entriesSeen = 0;
  for (let depth = 0; level.length > 0; depth += 1) {
    if (depth > LIMITS.folderDepth) throw tooMuch(`The sources nest more than ${LIMITS.folderDepth} folders deep`);
    const trees = load(
      level.map(({ entry }) => entry.id),
      'tree',
    );
    const children = level.flatMap(({ layer, path }, index) => {
      const entries = parseTree(trees[index] as Buffer);
      // Counted as we go: a few trees that name each other many times expand to billions of paths.
      entriesSeen += entries.length;
      if (entriesSeen > LIMITS.sourceFiles)
        throw tooMuch(`The sources hold more than ${LIMITS.sourceFiles} files and folders`);
      return entries.map((entry) => ({ layer, path: path ? `${path}/${entry.name}` : entry.name, entry }));
    });
    level = children.filter(({ entry }) => entry.mode === FOLDER_MODE);
    for (const child of children) if (child.entry.mode !== FOLDER_MODE) files.push(child);
  }

  files.sort((a, b) => compareText(a.path, b.path));
  const special = files.find(({ entry }) => !entry.mode.startsWith('100'));
  if (special) {
    throw new ValoxError(
      `${special.layer.root}/${special.path} is ${SPECIAL_MODES[special.entry.mode] ?? 'not a file'}; only plain files can travel to a repo.`,
      'Replace it with a copy of its content, commit, and run the command again.',
    );
  }

  const blobs = load(
    files.map(({ entry }) => entry.id),
    'blob',
  );
  let totalBytes = 0;
  files.forEach(({ layer, path, entry }, index) => {
    const file: SourceFile = { path, bytes: blobs[index] as Buffer, executable: entry.mode === '100755' };
    totalBytes += file.bytes.length;
    if (file.bytes.length > LIMITS.sourceFileBytes)
      throw tooMuch(`${layer.root}/${path} is over ${formatBytes(LIMITS.sourceFileBytes)}`);
    layer.files.push(file);
  });
  if (totalBytes > LIMITS.sourceTotalBytes)
    throw tooMuch(`The sources add up to over ${formatBytes(LIMITS.sourceTotalBytes)}`);

  return {
    commit,
    platformConfig: configEntry && loadOne(configEntry.id, 'blob'),
    layers: roots.filter(([, id]) => id).map(([layer]) => layer),
    snapshot: { commit: head.commit, project: head.project, projectTree: head.projectTree, objects },
  };
}
