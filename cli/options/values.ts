// Readers for option values that several commands share.
import { AGENT_IDS, isAgentId, type AgentId } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import { didYouMean } from '../../core/suggest.ts';

/** PowerShell turns `a,b` into `a b`, so spaces separate too. */
export function parseAgents(list: string): AgentId[] {
  const names = list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const unknown = names.length === 0 ? '' : names.find((name) => !isAgentId(name));
  if (unknown !== undefined) {
    throw new ValoxError(
      `"${unknown}" is not an agent.${didYouMean(unknown, AGENT_IDS)}`,
      `Choose from: ${AGENT_IDS.join(', ')}.`,
    );
  }
  return AGENT_IDS.filter((agent) => names.includes(agent));
}

export function parseCount(option: string, typed: string | undefined, fallback: number): number {
  if (typed === undefined) return fallback;
  if (/^\d+$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new ValoxError(`--${option} takes a whole number above 0, not "${typed}".`);
}
