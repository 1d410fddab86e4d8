import { ValoxError, warning } from '../../../core/findings.ts';
import { redactSecrets } from '../../../core/secrets/redact.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { count } from '../../../core/text.ts';
import { newCase, type CaseStore, type LessonCase } from '../../../history/lessons/cases.ts';
import { triggerLabel, type Catalogue, type Entry } from '../../../history/lessons/catalogue.ts';
import { replayCase } from '../../../history/lessons/replay.ts';
import { singleLine } from '../../../history/transcripts/excerpt.ts';
import { defineCommand, type Outcome } from '../../command.ts';
import { table } from '../../reports/table.ts';
import { SOURCE_OPTION } from '../../options/platform.ts';
import { openLessons } from './open.ts';

function findLesson({ lessons }: Catalogue, typed: string): Entry {
  const named = lessons.filter(({ name, origin }) => name === typed || origin.path === typed.replaceAll('\\', '/'));
  if (named.length === 1) return named[0]!;
  if (named.length === 0)
    throw new ValoxError(
      `There is no lesson "${typed}".${didYouMean(
        typed,
        lessons.map(({ name }) => name),
      )}`,
    );
  throw new ValoxError(
    `Several lessons are named "${typed}".`,
    `Give its path: ${named.map(({ origin }) => origin.path).join(' or ')}.`,
  );
}

function findCases(store: CaseStore, ids: readonly string[]): LessonCase[] {
  return ids.map((id) => {
    const found = store.cases.find((each) => each.id === id);
    if (!found) throw new ValoxError(`There is no case "${id}".`, 'See their ids with `valox lessons cases`.');
    return found;
  });
}

function saved(store: CaseStore, all: LessonCase[], changed: LessonCase[], dryRun: boolean, what: string): Outcome {
  if (!dryRun && changed.length > 0) store.save(all);
  return {
    lines: [`${count(changed.length, 'case')} ${dryRun ? 'would be ' : ''}${what}.`],
    data: { cases: changed, dryRun },
  };
}

export const cases = defineCommand({
  summary: 'List the stored cases',
  args: { '[lesson]': 'only those of this lesson' },
  options: { source: SOURCE_OPTION },
  agentsMayRun: true,
  examples: ['valox lessons cases merge-conflicts'],
  run(invocation) {
    const { catalogue, store } = openLessons(invocation);
    const only = invocation.args[0] === undefined ? undefined : findLesson(catalogue, invocation.args[0]);
    const listed = store.cases.filter((each) => !only || store.lessonOf(each) === only);
    const rows = listed.map((each) => [
      each.id,
      store.nameOf(each),
      each.expect,
      each.trigger ? triggerLabel(each.trigger) : '',
      singleLine(each.context, 100),
    ]);
    return {
      lines: [...table(rows), `${count(listed.length, 'case')} in ${store.file}.`],
      data: { file: store.file, cases: listed },
    };
  },
});

export const mark = defineCommand({
  summary: 'Mark cases must-not-match, because the lesson should not have fired there',
  args: { '<id...>': 'from `valox lessons cases`' },
  options: {
    'must-not-match': { help: 'the lesson must not fire on them (the default)' },
    'must-match': { help: 'take the mark off again' },
    source: SOURCE_OPTION,
  },
  writes: true,
  agentsMayRun: true,
  examples: ['valox lessons mark 3f9a1c07be --must-not-match'],
  run(invocation) {
    const { args, options, dryRun } = invocation;
    if (options['must-match'] && options['must-not-match'])
      throw new ValoxError('Give --must-match or --must-not-match, not both.');
    const { store } = openLessons(invocation);
    const expect = options['must-match'] ? 'match' : 'must-not-match';
    const chosen = findCases(store, args);
    // One passage may be a case for each of several keywords, and they cannot disagree.
    const marked = store.cases.filter((each) =>
      chosen.some(({ lesson, context }) => each.lesson === lesson && each.context === context),
    );
    for (const each of marked) each.expect = expect;
    return saved(store, store.cases, marked, dryRun, `marked ${expect}`);
  },
});

export const add = defineCommand({
  summary: 'Add a case of your own',
  args: { '<lesson>': 'its name or path', '<text>': 'a prompt or a command' },
  options: { 'must-not-match': { help: 'the lesson must not fire on it' }, source: SOURCE_OPTION },
  writes: true,
  agentsMayRun: true,
  examples: ['valox lessons add merge-conflicts "write about conflict resolution" --must-not-match'],
  run(invocation) {
    const { catalogue, store } = openLessons(invocation);
    const [name = '', text = ''] = invocation.args;
    if (text.trim() === '')
      throw new ValoxError('The text of the case is empty.', 'Give a prompt or a command, in quotes.');
    const expect = invocation.options['must-not-match'] ? 'must-not-match' : 'match';
    const made = newCase({ lesson: findLesson(catalogue, name).origin.path, expect, context: redactSecrets(text) });
    const others = store.cases.filter(({ lesson, context }) => lesson !== made.lesson || context !== made.context);
    const failure = replayCase(made, store, catalogue);
    const fix = `Edit the lesson until \`valox lessons test\` passes, or undo this with \`valox lessons forget ${made.id}\`.`;
    return {
      ...saved(store, [...others, made], [made], invocation.dryRun, `added as ${made.id}`),
      findings: failure && [
        warning(failure.code, `This case fails today: the lesson ${failure.reason}.`, { path: made.lesson, fix }),
      ],
    };
  },
});

export const forget = defineCommand({
  summary: 'Drop cases, after a change that was meant',
  args: { '[id...]': 'from `valox lessons cases`' },
  options: { failing: { help: 'every case whose lesson no longer fires on it' }, source: SOURCE_OPTION },
  writes: true,
  agentsMayRun: true,
  examples: ['valox lessons forget --failing'],
  run(invocation) {
    const { args, options, dryRun } = invocation;
    if (args.length === 0 && !options.failing) throw new ValoxError('Name the cases to drop, or give --failing.');
    const { catalogue, store } = openLessons(invocation);
    const failing = options.failing
      ? store.cases.filter((each) => each.expect === 'match' && replayCase(each, store, catalogue))
      : [];
    const dropped = new Set([...findCases(store, args), ...failing]);
    return saved(
      store,
      store.cases.filter((each) => !dropped.has(each)),
      [...dropped],
      dryRun,
      'dropped',
    );
  },
});
