import { warning } from '../../../core/findings.ts';
import { count } from '../../../core/text.ts';
import { requireLessons, triggerLabel } from '../../../history/lessons/catalogue.ts';
import { measureCoverage } from '../../../history/lessons/coverage.ts';
import { crossReference, type LessonMisses } from '../../../history/lessons/crossref.ts';
import { singleLine } from '../../../history/transcripts/excerpt.ts';
import { describeRead, readFindings } from '../../../history/transcripts/stats.ts';
import { defineCommand } from '../../command.ts';
import { table } from '../../reports/table.ts';
import { SOURCE_OPTION } from '../../options/platform.ts';
import { TRANSCRIPT_OPTIONS, withScan } from '../../options/transcripts.ts';
import { openLessons } from './open.ts';

const SHOWN_PASSAGES = 3;

export const report = defineCommand({
  summary: 'Show coverage, silent lessons, and keywords that fire on nearly everything',
  options: { ...TRANSCRIPT_OPTIONS, source: SOURCE_OPTION },
  agentsMayRun: true,
  examples: ['valox lessons report --days 90'],
  async run(invocation) {
    const { catalogue, store } = openLessons(invocation);
    requireLessons(catalogue);
    const { read, lessons } = await withScan(invocation, (scan) => measureCoverage(catalogue, store, scan));
    const silent = lessons.filter(({ sessions }) => sessions === 0).map(({ name }) => name);
    const triggers = lessons.flatMap(({ name, path, triggers: own }) =>
      own.map((each) => ({ lesson: name, path, ...each })),
    );
    const broad = triggers.filter(({ tooBroad }) => tooBroad);
    const fired = (list: readonly { sessions: number }[]): number => list.filter(({ sessions }) => sessions > 0).length;
    const coverage = {
      lessons: lessons.length,
      lessonsFired: fired(lessons),
      lessonsWithCases: lessons.filter(({ cases }) => cases > 0).length,
      triggers: triggers.length,
      triggersFired: fired(triggers),
    };
    const rows = lessons
      .filter(({ sessions }) => sessions > 0)
      .map((each) => [
        each.name,
        ...[each.sessions, each.prompts, each.calls, each.cases].map(String),
        `${fired(each.triggers)} of ${each.triggers.length}`,
      ]);
    const broadFindings = broad.map((each) =>
      warning('broad-keyword', `The ${triggerLabel(each)} fires on nearly everything: ${each.tooBroad}.`, {
        path: each.path,
        fix: 'Make it a longer phrase or, if the lesson always applies, make it a rule.',
      }),
    );
    return {
      findings: [...catalogue.findings, ...catalogue.slowPatterns(), ...readFindings(read), ...broadFindings],
      lines: [
        describeRead(read),
        ...(rows.length > 0
          ? ['', ...table([['Lesson', 'Sessions', 'Prompts', 'Calls', 'Cases', 'Triggers fired'], ...rows])]
          : []),
        '',
        `Coverage: ${coverage.lessonsFired} of ${count(lessons.length, 'lesson')} fired, by ${coverage.triggersFired} of ` +
          `${count(triggers.length, 'trigger')}; ${coverage.lessonsWithCases} with cases.`,
        silent.length > 0
          ? `Silent: ${silent.join(', ')}. \`${invocation.valox} lessons crossref\` looks for what they missed.`
          : 'No lesson is silent.',
      ],
      data: { read, coverage, silent, broad, lessons },
    };
  },
});

function missLines({ lesson, path, missed, passages, suggestions }: LessonMisses): string[] {
  return [
    '',
    `${lesson} (${path}) may have missed ${count(missed, 'passage')}:`,
    ...passages
      .slice(0, SHOWN_PASSAGES)
      .flatMap(({ context, file, line }) => [`  ${singleLine(context, 200)}`, `      ${file}:${line}`]),
    ...suggestions.map(({ keyword, catches }) => `  suggested keyword: "${keyword}" (catches ${catches})`),
  ];
}

export const crossref = defineCommand({
  summary: 'Find passages that should have triggered a lesson and did not, and suggest keywords',
  details: 'It compares words, on this machine and with no model, so read the passages before you add a keyword.',
  options: { ...TRANSCRIPT_OPTIONS, source: SOURCE_OPTION },
  agentsMayRun: true,
  examples: ['valox lessons crossref'],
  async run(invocation) {
    const { catalogue, store } = openLessons(invocation);
    requireLessons(catalogue);
    const { read, lessons } = await withScan(invocation, (scan) => crossReference(catalogue, store, scan));
    return {
      findings: [...catalogue.findings, ...catalogue.slowPatterns(), ...readFindings(read)],
      lines: [
        describeRead(read),
        ...(lessons.length > 0 ? lessons.flatMap(missLines) : ['Found no passage that a lesson missed.']),
      ],
      data: { read, lessons },
    };
  },
});
