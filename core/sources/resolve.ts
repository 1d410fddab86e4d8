import type { Finding } from '../findings.ts';
import { notBuilt } from '../not-built.ts';
import type { Layer, Sources } from './model.ts';

/** Parses the layers that one project sees. An error among the findings means that they must not be rendered. */
export function resolveSources(layers: readonly Layer[]): { sources: Sources; findings: Finding[] } {
  return notBuilt(layers);
}
