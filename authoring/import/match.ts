// Whether a layer already says what an original says.
import type { AgentId } from '../../core/agents.ts';
import type { Rule } from '../../core/sources/model.ts';
import { isFor } from '../../renderers/rule-text.ts';
import { splitAtHeadings } from './split.ts';

export function ruleScope({ mode, globs }: Rule): string {
  return JSON.stringify([mode, globs.toSorted()]);
}

/** The rule is `body`, or has it as whole sections. */
function holds(rule: Rule, body: string): boolean {
  if (rule.body === body) return true;
  if (!body.startsWith('#')) return false;
  const [, after] = `\n${rule.body}`.split(`\n${body}`, 2);
  return after !== undefined && /^\n*(#|$)/.test(after);
}

/** The rules that together give the same text in the same scope to `readers`: one, or one for each section. Empty when they do not. */
export function rulesHolding(wanted: Rule, rules: readonly Rule[], readers: readonly AgentId[]): Rule[] {
  const scope = ruleScope(wanted);
  const candidates = rules.filter((rule) => ruleScope(rule) === scope && readers.every((agent) => isFor(rule, agent)));
  const whole = candidates.find((rule) => holds(rule, wanted.body));
  if (whole) return [whole];
  // Parsing Markdown is slow, so first see whether any rule is a part of the text at all.
  if (!candidates.some((rule) => wanted.body.includes(rule.body))) return [];
  const holders = splitAtHeadings(wanted.body).map(({ body }) => candidates.find((rule) => holds(rule, body)));
  return holders.every((rule) => rule !== undefined) ? [...new Set(holders)] : [];
}
