// From the trees of layers to their files.
import { ValoxError } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import type { Layer, SourceFile } from '../sources/model.ts';
import { compareText, formatBytes } from '../text.ts';
import { FOLDER_MODE, parseTree, shortId, type GitObject, type TreeEntry } from './objects.ts';

/** Gives the objects with these ids. It is asked for a whole level at a time, so that git is started only a few times. */
export type ObjectSource = (ids: readonly string[]) => ReadonlyMap<string, GitObject>;

export interface LayerTree extends Pick<Layer, 'kind' | 'root'> {
  id: string;
}

export interface WalkedLayer {
  layer: Layer;
  /** Every object that was passed on the way to its files. */
  objects: Map<string, GitObject>;
}

interface Found extends WalkedLayer {
  path: string;
  entry: TreeEntry;
}

const SPECIAL_MODES: Record<string, string> = { '120000': 'a symbolic link', '160000': 'a submodule' };

export function tooMuch(what: string): ValoxError {
  return new ValoxError(
    `${what}, which is past what Valox accepts.`,
    'Remove it from the platform, commit, and run the command again.',
  );
}

export function requireObject(loaded: ReadonlyMap<string, GitObject>, id: string, type: GitObject['type']): GitObject {
  const object = loaded.get(id);
  if (object?.type !== type) throw new ValoxError(`The ${type} ${shortId(id)} is missing, or does not match its hash.`);
  return object;
}

function load(found: readonly Found[], type: GitObject['type'], source: ObjectSource): Buffer[] {
  const loaded = source(found.map(({ entry }) => entry.id));
  return found.map(({ entry: { id }, objects }) => {
    const object = requireObject(loaded, id, type);
    objects.set(id, object);
    return object.bytes;
  });
}

function findFiles(roots: Found[], source: ObjectSource): Found[] {
  const files: Found[] = [];
  let entriesSeen = 0;
  for (let level = roots, depth = 0; level.length > 0; depth += 1) {
    if (depth > LIMITS.folderDepth) throw tooMuch(`The sources nest more than ${LIMITS.folderDepth} folders deep`);
    const trees = load(level, 'tree', source);
    const children = level.flatMap(({ layer, objects, path }, index) => {
      const entries = parseTree(trees[index] as Buffer);
      // Counted as we go: a few trees that name each other many times expand to billions of paths.
      entriesSeen += entries.length;
      if (entriesSeen > LIMITS.sourceFiles)
        throw tooMuch(`The sources hold more than ${LIMITS.sourceFiles} files and folders`);
      return entries.map((entry) => ({ layer, objects, path: path ? `${path}/${entry.name}` : entry.name, entry }));
    });
    level = children.filter(({ entry }) => entry.mode === FOLDER_MODE);
    for (const child of children) if (child.entry.mode !== FOLDER_MODE) files.push(child);
  }
  return files.sort((a, b) => compareText(a.path, b.path));
}

export function walkLayers(trees: readonly LayerTree[], source: ObjectSource): WalkedLayer[] {
  const roots = trees.map(({ kind, root, id }): Found => ({
    layer: { kind, root, files: [] },
    objects: new Map(),
    path: '',
    entry: { mode: FOLDER_MODE, name: '', id },
  }));
  const files = findFiles(roots, source);
  const special = files.find(({ entry }) => !entry.mode.startsWith('100'));
  if (special) {
    throw new ValoxError(
      `${special.layer.root}/${special.path} is ${SPECIAL_MODES[special.entry.mode] ?? 'not a file'}; only plain files can travel to a repo.`,
      'Replace it with a copy of its content, commit, and run the command again.',
    );
  }

  const blobs = load(files, 'blob', source);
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
  return roots.map(({ layer, objects }) => ({ layer, objects }));
}
