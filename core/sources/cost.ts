// What sources add to an agent's context in every session. Each agent frames them a little differently, so it is an estimate.
import { formatBytes } from '../text.ts';
import { allSources } from './kinds/index.ts';
import type { Sources } from './model.ts';

const BYTES_PER_TOKEN = 4;

export function contextCost(sources: Sources): number {
  return allSources(sources).reduce((sum, { kind, source }) => sum + (kind.cost?.(source) ?? 0), 0);
}

export function estimateTokens(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

export function formatCost(bytes: number): string {
  return `${formatBytes(bytes)} (about ${estimateTokens(bytes)} tokens)`;
}
