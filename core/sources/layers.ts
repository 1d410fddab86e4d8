// The kinds of layer, in the order in which they apply, and what each holds beside its sources.
import type { Layer, LayerKind, Origin } from './model.ts';

export const GROUPS_ROOT = 'groups';
export const PROJECT_CONFIG = 'project.yaml';
export const PACK_RECORD = 'pack.yaml';

export const LAYER_KINDS: Record<LayerKind, { rank: number; label: string; settings?: string }> = {
  shared: { rank: 0, label: 'L1 shared' },
  group: { rank: 1, label: 'L1 group', settings: PACK_RECORD },
  project: { rank: 2, label: 'L2 project', settings: PROJECT_CONFIG },
  machine: { rank: 3, label: 'L3 machine' },
};

export const groupRoot = (group: string): string => `${GROUPS_ROOT}/${group}`;

/** Layers of one rank keep their order. */
export function inRankOrder(layers: readonly Layer[]): Layer[] {
  return layers.toSorted((a, b) => LAYER_KINDS[a.kind].rank - LAYER_KINDS[b.kind].rank);
}

/** Whether it is part of L1, which more than one project may see. */
export function isShared({ kind }: Layer): boolean {
  return LAYER_KINDS[kind].rank < LAYER_KINDS.project.rank;
}

export function isPack({ kind, files }: Layer): boolean {
  return kind === 'group' && files.some(({ path }) => path === PACK_RECORD);
}

/** The name of a platform's group or project, or `shared`. */
export function layerName({ root }: Layer): string {
  return root.slice(root.indexOf('/') + 1);
}

/** Such as `shared` or `group python`. */
export function describeLayer({ layer, group }: Origin): string {
  return group === undefined ? layer : `${layer} ${group}`;
}

export function isInLayer({ path }: Origin, { root }: Layer): boolean {
  return path.startsWith(`${root}/`);
}
