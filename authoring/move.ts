// Promotion and demotion: one source moves between layers as a staged git rename.
import { dirname, join } from 'node:path';
import { shortDiff } from '../core/diff.ts';
import { error, ValoxError, warning, type Finding } from '../core/findings.ts';
import { HOOKS_FILE, sourceId, POLICY_FILE } from '../core/sources/layout.ts';
import type { Layer } from '../core/sources/model.ts';
import { foldName } from '../core/sources/names.ts';
import { didYouMean } from '../core/suggest.ts';
import { linkStat, makeFolder, removeFile, removeIfEmpty } from '../host/files.ts';
import { findGitFolder } from '../host/git/folder.ts';
import { changePlatform } from '../host/git/platform.ts';
import { layerOwner, placedSources, type Placed } from './content.ts';
import { projectFindings } from './lint/projects.ts';
import { projectRoot } from './platform.ts';
import { workTreeLayers, type WorkTree } from './work-tree.ts';
import { findReferences } from './references.ts';

export interface Move {
  source: Placed;
  /** From the platform's root. */
  to: string;
  /** False when the target layer already has the same source, so that copies are only removed. */
  moves: boolean;
  /** Identical copies that the moved source replaces. */
  merged: Placed[];
  /** An error among them means that nothing may be moved. */
  findings: Finding[];
}

/** `typed` is a name, or a path from the layer's root where a name is used by two kinds. */
export function findSource(layer: Layer, typed: string): Placed {
  const wanted = foldName(typed.replaceAll('\\', '/').replace(/\/(SKILL\.md)?$/, ''));
  if ([POLICY_FILE, 'policy', HOOKS_FILE, 'hooks.json'].includes(wanted))
    throw new ValoxError(
      `Each layer has its own ${typed}, so it does not move.`,
      'Move the entries that you want by hand.',
    );
  const sources = placedSources(layer);
  const spellings = ({ kind, name, path }: Placed): string[] => [
    name,
    `${kind}/${name}`,
    path,
    path.slice(kind.length + 1),
  ];
  const [found, ...others] = sources.filter((source) => spellings(source).map(foldName).includes(wanted));
  if (!found) {
    const near = didYouMean(
      typed,
      sources.map(({ name }) => name),
    );
    throw new ValoxError(`${layer.root} has no source named "${typed}".${near}`, 'See the names with `valox list`.');
  }
  if (others.length === 0) return found;
  const choices = [found, ...others].map(({ path }) => path).join(' or ');
  throw new ValoxError(
    `"${typed}" names more than one source in ${layer.root}.`,
    `In place of the name, write ${choices}.`,
  );
}

function treeAfter(tree: WorkTree, { source, moves, merged }: Move, target: Layer): WorkTree {
  const gone = new Set([source, ...merged].flatMap(({ files }) => files));
  const after = (layer: Layer): Layer => ({
    ...layer,
    files: [...layer.files.filter((file) => !gone.has(file)), ...(moves && layer === target ? source.files : [])],
  });
  const projects = new Map(tree.projects);
  if (target.kind === 'project') projects.set(layerOwner(target), target);
  return {
    ...tree,
    shared: after(tree.shared),
    projects: new Map([...projects].map(([name, layer]) => [name, after(layer)])),
  };
}

/** Errors that the move would cause, such as a shared rule naming a project's guard, or that it would spread. */
function sideEffects(tree: WorkTree, move: Move, target: Layer): Finding[] {
  const key = ({ path, message }: Finding): string => `${path}\0${message}`;
  const known = new Set(projectFindings(tree).map(key));
  const caused = projectFindings(treeAfter(tree, move, target)).filter(
    (each) => each.severity === 'error' && !known.has(key(each)),
  );
  const { kind, body } = move.source;
  const links = kind === 'rules' || kind === 'skills' ? findReferences(body).links : [];
  const outward = links.find(({ target: path }) => kind === 'rules' || path.startsWith('..'));
  const details = { path: move.to, fix: 'Check its links with `valox lint`.' };
  return [
    ...caused,
    ...(outward
      ? [warning('moved-link', `It links to "${outward.target}", which does not move with it.`, details)]
      : []),
  ];
}

function differs(source: Placed, copy: Placed): Finding {
  return error(
    'copies-differ',
    `This "${copy.name}" differs from ${source.fullPath}, and a name lives in one layer only.`,
    {
      path: copy.fullPath,
      diff: shortDiff(source.text, copy.text, [source.fullPath, copy.fullPath]),
      fix: 'Make the two the same, or rename one; then run the command again.',
    },
  );
}

function planMove(tree: WorkTree, source: Placed, target: Layer, neighbours: readonly Layer[]): Move {
  const others = neighbours
    .flatMap(placedSources)
    .filter(({ kind, fullPath }) => kind === source.kind && fullPath !== source.fullPath);
  const namesakes = others.filter((other) => sourceId(other) === sourceId(source));
  // A rule is the same rule under any name, and would arrive twice. Other sources are called by their names.
  const copies = (source.rule ? others : namesakes).filter(({ text }) => text === source.text);
  const existing = copies.find(({ layer }) => layer === target);
  const move: Move = {
    source,
    to: existing?.fullPath ?? `${target.root}/${source.path}`,
    moves: !existing,
    merged: copies.filter(({ layer }) => layer !== target),
    findings: namesakes.filter(({ text }) => text !== source.text).map((copy) => differs(source, copy)),
  };
  return move.findings.length > 0 ? move : { ...move, findings: sideEffects(tree, move, target) };
}

export function planPromotion(tree: WorkTree, source: Placed): Move {
  return planMove(tree, source, tree.shared, workTreeLayers(tree));
}

export function planDemotion(tree: WorkTree, source: Placed, project: string): Move {
  const target = tree.projects.get(project) ?? { kind: 'project', root: projectRoot(project), files: [] };
  return planMove(tree, source, target, [target]);
}

function removeEmptyFolders(platform: string, path: string): void {
  for (let folder = dirname(path); folder.includes('/'); folder = dirname(folder))
    removeIfEmpty(join(platform, folder));
}

export async function applyMove(platform: string, { source, to, moves, merged }: Move): Promise<void> {
  if (!findGitFolder(platform))
    throw new ValoxError(
      `${platform} is not a git repo, so the move cannot be staged.`,
      'Run `git init` there and commit.',
    );
  const target = join(platform, to);
  if (moves && linkStat(target) && !removeIfEmpty(target))
    throw new ValoxError(
      `${to} is in the way, although it is not a source.`,
      'Move or delete it, then run the command again.',
    );

  const pathsOf = ({ layer, files }: Placed): string[] => files.map(({ path }) => `${layer.root}/${path}`);
  const literal = (path: string): string => `:(literal)${path}`;
  const removed = moves ? merged : [source, ...merged];
  await changePlatform(platform, async (git) => {
    if (moves) {
      // Git moves only what it knows, and a fresh import is not staged yet.
      await git.raw(['add', '--all', '--verbose', '--', literal(source.fullPath)]);
      makeFolder(dirname(target));
      await git.raw(['mv', '--verbose', '--', source.fullPath, to]);
    }
    // A few at a time, as Windows limits the length of a command line.
    for (let start = 0; start < removed.length; start += 50) {
      const paths = removed.slice(start, start + 50).map(({ fullPath }) => literal(fullPath));
      await git.raw(['rm', '-r', '--cached', '--force', '--ignore-unmatch', '--', ...paths]);
    }
  });
  for (const path of removed.flatMap(pathsOf)) removeFile(join(platform, path));
  for (const path of [source, ...merged].flatMap(pathsOf)) removeEmptyFolders(platform, path);
}
