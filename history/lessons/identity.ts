// Follows a lesson through renames, promotions and edits, so that it keeps its cases.
import { triggerLabel, lessonTriggers, type Entry } from './catalogue.ts';
import { extractTerms } from './terms.ts';

const MOST_TERMS = 80;
const LEAST_LIKENESS = 0.5;

/** What a lesson looked like when its cases were last saved. */
export interface LessonRecord {
  name: string;
  path: string;
  id?: string;
  triggers: string[];
  terms: string;
}

export function lessonRecord(lesson: Entry): LessonRecord {
  const terms = [...extractTerms(lesson.body)].slice(0, MOST_TERMS).join(' ');
  return {
    name: lesson.name,
    path: lesson.origin.path,
    id: lesson.id,
    triggers: lessonTriggers(lesson).map(triggerLabel),
    terms,
  };
}

function overlap(a: readonly string[], b: readonly string[]): number {
  const union = new Set([...a, ...b]).size;
  return union === 0 ? 0 : (a.length + b.length - union) / union;
}

function likeness(a: LessonRecord, b: LessonRecord): number {
  const words = ({ terms }: LessonRecord): string[] => terms.split(' ').filter(Boolean);
  const [text, triggers] = [overlap(words(a), words(b)), overlap(a.triggers, b.triggers)];
  return Math.max(text, triggers) + Math.min(text, triggers) / 10;
}

/** Today's lesson for each record's path: the one with its id, else its path, else its name, else most like it. */
export function followLessons(records: readonly LessonRecord[], lessons: readonly Entry[]): Map<string, Entry> {
  const followed = new Map<string, Entry>();
  const free = new Map(lessons.map((lesson) => [lesson, lessonRecord(lesson)]));
  const tests: ((before: LessonRecord, now: LessonRecord) => boolean)[] = [
    (before, now) => before.id !== undefined && before.id === now.id,
    (before, now) => before.path === now.path,
    (before, now) => before.name === now.name,
    (before, now) => likeness(before, now) >= LEAST_LIKENESS,
  ];
  for (const isSame of tests) {
    const pairs = records
      .filter(({ path }) => !followed.has(path))
      .flatMap((before) =>
        [...free]
          .filter(([, now]) => isSame(before, now))
          .map(([lesson, now]) => ({ before, lesson, score: likeness(before, now) })),
      );
    for (const { before, lesson } of pairs.sort((a, b) => b.score - a.score)) {
      if (!followed.has(before.path) && free.delete(lesson)) followed.set(before.path, lesson);
    }
  }
  // Promoting a lesson that several projects had leaves one shared copy for all their cases.
  for (const { path, name } of records.filter((record) => !followed.has(record.path))) {
    const shared = lessons.find((lesson) => lesson.name === name && lesson.project === undefined);
    if (shared) followed.set(path, shared);
  }
  return followed;
}
