// What the terminal and the HTML report both say.
import { count } from '../../core/text.ts';
import type { QuotedEvent } from '../replay/quoted-event.ts';
import type { ViolationGroup } from './findings.ts';
import type { RuleScore } from './tally.ts';

export const SECTIONS: readonly [title: string, kinds: RuleScore['kind'][]][] = [
  ['Rules', ['rule']],
  ['Guards and gates', ['guard', 'gate']],
  ['Rules of meaning', ['judged']],
];

export const ASKED_NOTE = 'Asked calls ran where a guard leaves the choice to a person. They are outside the rate.';

export function groupTitle({ check, groupedBy, subject }: ViolationGroup): string {
  return groupedBy === 'rule' ? check : `${check}: ${subject}`;
}

export function groupSummary({ violated, blocked, asked, sessionCount, rules }: ViolationGroup): string {
  const against = rules.length > 0 ? `, against ${rules.join(', ')}` : '';
  const sessions = `in ${count(sessionCount, 'session')}`;
  if (violated + blocked === 0) return `${asked} ran where the guard asks, ${sessions}`;
  return `${violated} ran${asked > 0 ? `, ${asked} asked` : ''} and ${blocked} blocked ${sessions}${against}`;
}

/** The latest of each different quotation. */
export function distinctEvidence(evidence: readonly QuotedEvent[], most: number): QuotedEvent[] {
  const byTime = evidence.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time));
  return [...new Map(byTime.map((each) => [each.quote, each])).values()].slice(-most).reverse();
}
