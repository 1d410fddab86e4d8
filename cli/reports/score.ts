// The score as text for the terminal.
import { runnableFix } from '../../core/findings.ts';
import { count } from '../../core/text.ts';
import type { QuotedEvent } from '../../history/replay/quoted-event.ts';
import type { ViolationGroup } from '../../history/score/findings.ts';
import { pinLabel } from '../../history/score/pins.ts';
import type { ScoreReport } from '../../history/score/score.ts';
import { percent, type Rated, type RuleScore } from '../../history/score/tally.ts';
import { ASKED_NOTE, distinctEvidence, groupSummary, groupTitle, SECTIONS } from '../../history/score/wording.ts';
import { singleLine } from '../../history/transcripts/excerpt.ts';
import { describeRead } from '../../history/transcripts/stats.ts';
import { table } from './table.ts';

const SHOWN = { groups: 15, quotes: 2, columns: 8 };

function sectionLines(title: string, scores: readonly RuleScore[]): string[] {
  const names = (status: RuleScore['status']): string =>
    scores
      .filter((score) => score.status === status)
      .map(({ name }) => name)
      .join(', ');
  const rows = scores
    .filter(({ rate, asked }) => rate !== null || asked > 0)
    .map((score) => [
      score.name,
      ...[score.complied, score.violated, score.blocked, score.asked, score.notApplicable].map(String),
      percent(score.rate),
    ]);
  const heading = [title, 'Complied', 'Violated', 'Blocked', 'Asked', 'N/A', 'Rate'];
  return [
    '',
    ...(rows.length > 0 ? table([heading, ...rows.map(([name, ...rest]) => [`  ${name}`, ...rest])]) : [title]),
    ...(names('not-applicable') ? [`  Not applicable: ${names('not-applicable')}`] : []),
    ...(names('not-run') ? [`  NOT RUN, without a judge's answer (see --judge): ${names('not-run')}`] : []),
  ];
}

function trendLines(
  title: string,
  scores: readonly RuleScore[],
  points: (score: RuleScore) => [label: string, Rated][],
): string[] {
  const [first] = scores;
  if (!first) return [];
  const shown = (score: RuleScore): [string, Rated][] => points(score).slice(-SHOWN.columns);
  const cell = ({ complied, violated, blocked, rate }: Rated): string =>
    rate === null ? '-' : `${percent(rate)} of ${complied + violated + blocked}`;
  const name = ({ kind, name: own }: RuleScore): string => `  ${own}${kind === 'rule' ? ' (rule)' : ''}`;
  const rows = scores.map((score) => [name(score), ...shown(score).map(([, rated]) => cell(rated))]);
  return ['', ...table([[title, ...shown(first).map(([label]) => label)], ...rows])];
}

function groupLines(group: ViolationGroup, valox: string): string[] {
  const quotes = (label: string, evidence: QuotedEvent[]): string[] =>
    distinctEvidence(evidence, SHOWN.quotes).flatMap(({ quote, reason, file, line, outcome }) => [
      `    ${label}${outcome === 'unknown' ? ' (no result recorded)' : ''}: ${singleLine(quote, 140)}`,
      ...(group.kind === 'guard' ? [] : [`      ${singleLine(reason, 200)}`]),
      `      ${file}:${line}`,
    ]);
  const draft = group.draftGuard?.trimEnd().split('\n') ?? [];
  return [
    '',
    `  ${groupTitle(group)}: ${groupSummary(group)}`,
    ...quotes('ran', group.violations),
    ...quotes('blocked', group.blockedAttempts),
    ...quotes('ran', group.askedCalls),
    ...(group.violated + group.asked > 0
      ? [`    ${runnableFix(group.advice, valox)}`, ...draft.map((line) => `      ${line}`)]
      : []),
  ];
}

export function scoreLines({ read, period, rulebooks, rules, groups, judge }: ScoreReport, valox: string): string[] {
  const broken = rules.filter(({ status }) => status === 'violated');
  const others = rulebooks.length > 3 ? ` and ${rulebooks.length - 3} more` : '';
  const more = groups.length - SHOWN.groups;
  const hasAsked = rules.some(({ asked }) => asked > 0);
  return [
    describeRead(read),
    `From ${period.from} to ${period.to}, held to the rules of ${rulebooks.slice(0, 3).join(', ')}${others}.`,
    ...(judge ? [`The judge, ${judge.judge}, read ${count(judge.sessions, 'session')}.`] : []),
    ...SECTIONS.flatMap(([title, kinds]) => {
      const scores = rules.filter(({ kind }) => kinds.includes(kind));
      return scores.length > 0 ? sectionLines(title, scores) : [];
    }),
    ...(hasAsked ? ['', ASKED_NOTE] : []),
    ...trendLines('By week', broken, ({ byWeek }) => byWeek.map((point) => [point.week, point])),
    ...trendLines('By pin', broken, ({ byPin }) => byPin.map((point) => [pinLabel(point.pin), point])),
    '',
    groups.length > 0 ? `${count(groups.length, 'finding')}:` : 'No findings.',
    ...groups.slice(0, SHOWN.groups).flatMap((group) => groupLines(group, valox)),
    ...(more > 0 ? ['', `  and ${more} more; --html and --json show them all`] : []),
  ];
}
