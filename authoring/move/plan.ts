// Promotion and demotion: what moving one source to another layer takes, and whether it may be done.
import { shortDiff } from '../../core/diff.ts';
import { error, hasErrors, ValoxError, warning, type Finding } from '../../core/findings.ts';
import { isPack, isShared, layerName } from '../../core/sources/layers.ts';
import { sourceId } from '../../core/sources/layout.ts';
import type { Layer, SourceFile } from '../../core/sources/model.ts';
import { placedSources, type Placed } from '../content.ts';
import { causedFindings, changedProjectConfigs, withFiles, withLayer } from '../groups/revise.ts';
import { findReferences } from '../references.ts';
import { likeness, NEAR_WITH_SAME_NAME } from '../similarity.ts';
import { projectLayers, resolveProject, workTreeLayers, type WorkTree } from '../work-tree.ts';
import { withMemberships } from './membership.ts';

export interface Move {
  source: Placed;
  target: Layer;
  /** From the platform's root. */
  to: string;
  /** False when the target layer already has the same source, so that copies are only removed. */
  moves: boolean;
  /** Identical copies that the moved source replaces. */
  merged: Placed[];
  /** Differing copies that it replaces, which takes `--replace`. */
  replaced: Placed[];
  /** Other files to write, from the platform's root: each changed `project.yaml`, and what keeps an emptied group. */
  edits: SourceFile[];
  /** The work tree once it is done. */
  after: WorkTree;
  /** An error among them means that nothing may be moved. */
  findings: Finding[];
}

const KEEP_FILE: SourceFile = { path: '.gitkeep', bytes: Buffer.alloc(0), executable: false };

function refusePack(layer: Layer): void {
  if (!isPack(layer)) return;
  throw new ValoxError(
    `${layer.root} is a pack, which follows another repo, so nothing moves into or out of it.`,
    'To use a version of your own, exclude that of the pack in project.yaml; or take less with `valox pack update --only LIST`.',
  );
}

function relocate(tree: WorkTree, move: Move, id: string): Pick<Move, 'after' | 'edits'> {
  const { source, target } = move;
  const gone = [source, ...move.merged, ...move.replaced];
  const goneFiles = new Set(gone.flatMap(({ files }) => files));
  const kept: SourceFile[] = [];
  let moved = tree;
  for (const layer of new Set([target, ...gone.map((each) => each.layer)])) {
    const left = { ...layer, files: layer.files.filter((file) => !goneFiles.has(file)) };
    // Git keeps no empty folder, and projects still name the group.
    const isEmptied = layer !== target && layer.kind === 'group' && left.files.length === 0;
    if (isEmptied) kept.push({ ...KEEP_FILE, path: `${layer.root}/${KEEP_FILE.path}` });
    moved = withLayer(moved, withFiles(left, layer === target && move.moves ? source.files : []));
  }
  const after = withMemberships(tree, moved, { gone, target, id });
  return { after, edits: [...changedProjectConfigs(tree, after), ...kept] };
}

function linkWarning({ source: { kind, body }, to }: Move): Finding[] {
  const links = kind === 'rules' || kind === 'skills' ? findReferences(body).links : [];
  const outward = links.find(({ target: path }) => kind === 'rules' || path.startsWith('..'));
  const details = { path: to, fix: 'Check its links with `valox lint`.' };
  return outward
    ? [warning('moved-link', `It links to "${outward.target}", which does not move with it.`, details)]
    : [];
}

function differs(source: Placed, copy: Placed, canReplace: boolean): Finding {
  return error(
    'copies-differ',
    `This "${copy.name}" differs from ${source.fullPath}, and a name lives in one layer only.`,
    {
      path: copy.fullPath,
      diff: shortDiff(source.text, copy.text, [source.fullPath, copy.fullPath]),
      fix: `Make the two the same, or rename one; then run the command again.${canReplace ? ' With --replace, this copy is deleted.' : ''}`,
    },
  );
}

function staysBehind(copy: Placed, target: Layer): Finding {
  const message = `This is another "${copy.name}". It stays, and ${layerName(copy.layer)} does not take ${target.root}.`;
  return warning('namesake-stays', message, { path: copy.fullPath });
}

interface MoveOptions {
  /** The layers in which to look for copies. */
  neighbours: readonly Layer[];
  /** Undefined where the command has no such option. */
  replace?: boolean;
  /** Whether a differing source of the same name is a version of the one that moves, or in its way. */
  isRival: (copy: Placed) => boolean;
}

function planMove(tree: WorkTree, source: Placed, target: Layer, { neighbours, replace, isRival }: MoveOptions): Move {
  if (source.layer.root === target.root) throw new ValoxError(`${source.fullPath} is in ${target.root}/ already.`);
  const others = neighbours
    .flatMap(placedSources)
    .filter(({ kind, fullPath }) => kind === source.kind && fullPath !== source.fullPath);
  const namesakes = others.filter((other) => sourceId(other) === sourceId(source));
  // A rule is the same rule under any name, and would arrive twice. Other sources are called by their names.
  const copies = (source.rule ? others : namesakes).filter(({ text }) => text === source.text);
  const differing = namesakes.filter(({ text }) => text !== source.text);
  const rivals = differing.filter(isRival);
  const existing = copies.find(({ layer }) => layer === target);
  const move: Move = {
    source,
    target,
    to: existing?.fullPath ?? `${target.root}/${source.path}`,
    moves: !existing,
    merged: copies.filter(({ layer }) => layer !== target),
    replaced: replace ? rivals : [],
    edits: [],
    after: tree,
    findings: replace ? [] : rivals.map((copy) => differs(source, copy, replace === false)),
  };
  if (hasErrors(move.findings)) return move;
  for (const { layer } of [{ layer: target }, source, ...move.merged, ...move.replaced]) refusePack(layer);

  const done = relocate(tree, move, sourceId(existing ?? source));
  // Such as a shared rule that names a project's guard.
  const caused = causedFindings(tree, done.after).filter(({ severity }) => severity === 'error');
  const strangers = target.kind === 'group' ? differing.filter((copy) => !rivals.includes(copy)) : [];
  return {
    ...move,
    ...done,
    findings: [...caused, ...linkWarning(move), ...strangers.map((copy) => staysBehind(copy, target))],
  };
}

/** A project that excludes a name and has its own source of that name chose to differ. */
export function isOverride(tree: WorkTree, copy: Placed): boolean {
  if (isShared(copy.layer)) return false;
  return resolveProject(tree, layerName(copy.layer)).excluded.some(({ id }) => id === sourceId(copy));
}

/** Into `shared/` or a group, which may be new. */
export function planPromotion(
  tree: WorkTree,
  source: Placed,
  target: Layer = tree.shared,
  replace: boolean = false,
): Move {
  const seesTarget = ({ layer }: Placed): boolean =>
    layer === target || target.kind === 'shared' || projectLayers(tree, layerName(layer)).layers.includes(target);
  return planMove(tree, source, target, {
    neighbours: target.kind === 'shared' ? workTreeLayers(tree) : [target, ...tree.projects.values()],
    replace,
    isRival: (copy) =>
      !isOverride(tree, copy) &&
      (replace || seesTarget(copy) || likeness(source.body, copy.body) >= NEAR_WITH_SAME_NAME),
  });
}

/** Into a project or a group, which may be new. */
export function planDemotion(tree: WorkTree, source: Placed, target: Layer): Move {
  return planMove(tree, source, target, { neighbours: [target], isRival: () => true });
}

/** The projects that gain the source or lose it. */
export function affectedProjects(before: WorkTree, { source, to, merged, replaced, moves, after }: Move): string[] {
  const gets = (tree: WorkTree, project: string, places: readonly string[]): boolean => {
    const { layers } = projectLayers(tree, project);
    const excluded = resolveProject(tree, project).excluded.map(({ origin }) => origin.path);
    return places.some((path) => !excluded.includes(path) && layers.some(({ root }) => path.startsWith(`${root}/`)));
  };
  const had = [source, ...merged, ...replaced].map(({ fullPath }) => fullPath).concat(moves ? [] : to);
  return [...before.projects.keys()].filter((project) => gets(before, project, had) !== gets(after, project, [to]));
}
