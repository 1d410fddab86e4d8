import { error, ValoxError, type Finding } from '../../core/findings.ts';
import { didYouMean } from '../../core/suggest.ts';
import { percent, type RuleScore } from './tally.ts';

export interface Threshold {
  /** Absent means each rule, one by one. */
  rule?: string;
  least: number;
}

/** Takes `95`, `95%` or `0.95`, each with an optional `RULE=` before it. */
export function parseThreshold(typed: string): Threshold {
  const [, rule, number, sign] = /^(?:(.+?)\s*=)?\s*(\d+(?:[.,]\d+)?|\.\d+)\s*(%?)$/.exec(typed.trim()) ?? [];
  const value = Number(number?.replace(',', '.'));
  if (value <= 100) return { rule, least: value <= 1 && !sign ? value : value / 100 };
  throw new ValoxError(`--threshold takes a percentage up to 100, such as 95 or force-push=100, not "${typed}".`);
}

export function requireRule(option: string, name: string, scores: readonly RuleScore[]): void {
  const names = [...new Set(scores.map((score) => score.name))];
  if (!names.includes(name))
    throw new ValoxError(
      `--${option} names "${name}", which is none of its rules.${didYouMean(name, names)}`,
      'See their names with `valox score`.',
    );
}

/** An error for each rule below its threshold. A rule's own threshold replaces the general one. */
export function thresholdFindings(thresholds: readonly Threshold[], scores: readonly RuleScore[]): Finding[] {
  return scores.flatMap(({ name, kind, status, rate, complied, violated, blocked }) => {
    const own = thresholds.findLast(({ rule }) => rule === name);
    const least = (own ?? thresholds.findLast(({ rule }) => rule === undefined))?.least;
    if (own && status === 'not-run') {
      return [
        error('not-run', `The rule "${name}" has a threshold but was NOT RUN.`, {
          fix: 'It needs a judge: add --judge.',
        }),
      ];
    }
    if (least === undefined || rate === null || rate >= least - 1e-9) return [];
    const counts = `${complied} complied, ${violated} violated, ${blocked} blocked`;
    const what = kind === 'judged' ? 'rule' : kind;
    return [
      error(
        'below-threshold',
        `The ${what} "${name}" is at ${percent(rate)}, below its threshold of ${percent(least)} (${counts}).`,
      ),
    ];
  });
}
