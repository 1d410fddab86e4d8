// Readers for option values that several commands share.
import { AGENT_IDS, type AgentId } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import { didYouMean } from '../../core/suggest.ts';

/** `what` is such as "a preset". */
export function parseChoice<Choice extends string>(typed: string, choices: readonly Choice[], what: string): Choice {
  const choice = choices.find((each) => each === typed.toLowerCase());
  if (choice) return choice;
  throw new ValoxError(
    `"${typed}" is not ${what}.${didYouMean(typed, choices)}`,
    `Choose from: ${choices.join(', ')}.`,
  );
}

/** PowerShell turns `a,b` into `a b`, so spaces separate too. */
export function parseAgents(list: string): AgentId[] {
  const names = (list.match(/[^\s,]+/g) ?? ['']).map((name) => parseChoice(name, AGENT_IDS, 'an agent'));
  return AGENT_IDS.filter((agent) => names.includes(agent));
}

export function parseCount(option: string, typed: string | undefined, fallback: number): number {
  if (typed === undefined) return fallback;
  if (/^\d+$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new ValoxError(`--${option} takes a whole number above 0, not "${typed}".`);
}
