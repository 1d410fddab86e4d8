// The kinds of layer, in the order in which they apply.
import type { Layer, LayerKind } from './model.ts';

export const LAYER_KINDS: Record<LayerKind, { rank: number; label: string }> = {
  shared: { rank: 0, label: 'L1 shared' },
  project: { rank: 1, label: 'L2 project' },
  machine: { rank: 2, label: 'L3 machine' },
};

/** Layers of one rank keep their order. */
export function inRankOrder(layers: readonly Layer[]): Layer[] {
  return layers.toSorted((a, b) => LAYER_KINDS[a.kind].rank - LAYER_KINDS[b.kind].rank);
}
