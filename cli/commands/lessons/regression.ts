import { error, ValoxError, warning, type Finding } from '../../../core/findings.ts';
import { count } from '../../../core/text.ts';
import { requireLessons } from '../../../history/lessons/catalogue.ts';
import { CASE_LIMITS, generateCases } from '../../../history/lessons/generate.ts';
import { replayCase, type CaseFailure } from '../../../history/lessons/replay.ts';
import { singleLine } from '../../../history/transcripts/excerpt.ts';
import { describeRead, readFindings } from '../../../history/transcripts/stats.ts';
import { defineCommand } from '../../command.ts';
import { table } from '../../reports/table.ts';
import { SOURCE_OPTION } from '../../options/platform.ts';
import { TRANSCRIPT_OPTIONS, withScan } from '../../options/transcripts.ts';
import { openLessons } from './open.ts';

export const generate = defineCommand({
  summary: 'Store each real match of a lesson as a regression case',
  details:
    'Cases quote transcripts, with secrets redacted. They are kept under VALOX_HOME, where git never tracks them.',
  options: { ...TRANSCRIPT_OPTIONS, source: SOURCE_OPTION },
  writes: true,
  agentsMayRun: true,
  examples: ['valox lessons generate --days 30'],
  async run(invocation) {
    const { catalogue, store } = openLessons(invocation);
    requireLessons(catalogue);
    const { read, matches, added, overLimit, unquotable } = await withScan(invocation, (scan) =>
      generateCases(catalogue, store.cases, scan),
    );
    const all = [...store.cases, ...added];
    if (!invocation.dryRun && all.length > 0) store.save(all);
    const findings = [...catalogue.findings, ...catalogue.slowPatterns(), ...readFindings(read)];
    const matchesLeft = (number: number): string => `Left out ${count(number, 'match', 'matches')}`;
    if (overLimit > 0) {
      const limits = `${CASE_LIMITS.perTrigger} cases for one keyword, or ${CASE_LIMITS.inAll} in all`;
      findings.push(warning('case-limit', `${matchesLeft(overLimit)} past the limit of ${limits}.`));
    }
    if (unquotable > 0)
      findings.push(warning('unquotable', `${matchesLeft(unquotable)} inside a secret, or too long to quote.`));
    if (matches === 0)
      findings.push(
        warning('no-matches', 'No lesson matched anything.', {
          fix: 'Find better keywords with `valox lessons crossref`.',
        }),
      );
    const rows = [...new Set(added.map(({ lesson }) => lesson))].map((path) => [
      path,
      `+${added.filter(({ lesson }) => lesson === path).length}`,
    ]);
    const stored = `${invocation.dryRun ? 'Would store' : 'Stored'} ${count(added.length, 'new case')}`;
    return {
      findings,
      lines: [
        describeRead(read),
        ...table(rows, '  '),
        `${stored} from ${count(matches, 'match', 'matches')}; ${all.length} in all, in ${store.file}.`,
      ],
      data: { read, matches, added: added.length, total: all.length, file: store.file, dryRun: invocation.dryRun },
    };
  },
});

const FIXES: Record<CaseFailure['code'], string> = {
  keyword_removed: 'Put it back or, if the change is meant, drop its cases with `valox lessons forget --failing`.',
  match_broken: 'Correct the lesson or, if the change is meant, drop its cases with `valox lessons forget --failing`.',
  unwanted_match: 'Make that trigger more specific.',
};

export const test = defineCommand({
  summary: "Replay the cases against the lessons in the platform's work tree",
  details: 'A case fails with keyword_removed, match_broken or, if it is marked must-not-match, unwanted_match.',
  options: { source: SOURCE_OPTION },
  agentsMayRun: true,
  examples: ['valox lessons test'],
  run(invocation) {
    const { catalogue, store } = openLessons(invocation);
    if (store.cases.length === 0) {
      throw new ValoxError(
        `NOT RUN: the lessons of ${catalogue.platform} have no cases.`,
        'Make some with `valox lessons generate`.',
      );
    }
    const failures = store.cases.flatMap((each) => {
      const failure = replayCase(each, store, catalogue);
      return failure ? [{ ...each, lesson: store.nameOf(each), path: each.lesson, ...failure }] : [];
    });
    const groups = new Map<string, { first: (typeof failures)[number]; size: number }>();
    for (const failure of failures) {
      const key = `${failure.path} ${failure.reason}`;
      groups.set(key, { first: groups.get(key)?.first ?? failure, size: (groups.get(key)?.size ?? 0) + 1 });
    }
    const findings = [...groups.values()].map(
      ({ first: { code, lesson, reason, id, context, path }, size }): Finding => {
        const example = `${count(size, 'case')}, such as ${id}: ${singleLine(context, 160)}`;
        return error(code, `${code}: "${lesson}" ${reason} (${example})`, { path, fix: FIXES[code] });
      },
    );
    const [total, failed] = [store.cases.length, failures.length];
    const lessons = count(new Set(store.cases.map(({ lesson }) => lesson)).size, 'lesson');
    return {
      findings: [...catalogue.findings, ...catalogue.slowPatterns(), ...findings],
      lines: [
        failed > 0
          ? `FAIL: ${failed} of ${count(total, 'case')}, for ${lessons}.`
          : `PASS: ${count(total, 'case')}, for ${lessons}.`,
      ],
      data: { total, passed: total - failed, failed, failures },
    };
  },
});
