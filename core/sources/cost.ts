// What sources add to an agent's context in every session. Each agent frames them a little differently, so it is an estimate.
import { formatBytes } from '../text.ts';
import type { Rule, Skill, Sources, Subagent } from './model.ts';

const BYTES_PER_TOKEN = 4;

/** An always-on rule costs its text. Anything else costs only the line that says when to read it. */
export function sourceCost(source: Rule | Skill | Subagent): number {
  if ('mode' in source && source.mode === 'always') return Buffer.byteLength(source.body);
  const globs = 'globs' in source ? source.globs : [];
  return Buffer.byteLength([source.name, ...globs, source.description ?? ''].join(' '));
}

export function contextCost({ rules, skills, subagents }: Sources): number {
  return [...rules, ...skills, ...subagents].reduce((sum, source) => sum + sourceCost(source), 0);
}

export function estimateTokens(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

export function formatCost(bytes: number): string {
  return `${formatBytes(bytes)} (about ${estimateTokens(bytes)} tokens)`;
}
