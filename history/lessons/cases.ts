// The store of regression cases. They quote private transcripts, so they live under VALOX_HOME and never in a repo.
import { join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import type { Trigger } from '../../core/lessons/model.ts';
import type { Computer } from '../../core/computer.ts';
import validate from '../../core/schemas/generated/lesson-cases.cjs';
import { schemaFindings } from '../../core/schemas/validate.ts';
import { parseFields } from '../../core/formats/records.ts';
import { exists, listFolder, readState, readText, writeJson } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { shortKey } from '../../wiring/platform/registry.ts';
import { privateFolder, PRIVATE_FILE } from '../transcripts/private-folder.ts';
import type { Sighting } from '../transcripts/scan.ts';
import type { Catalogue, Entry } from './catalogue.ts';
import { followLessons, lessonRecord, type LessonRecord } from './identity.ts';

export interface LessonCase {
  id: string;
  /** The lesson's path. */
  lesson: string;
  expect: 'match' | 'must-not-match';
  context: string;
  trigger?: Trigger;
  tools?: readonly string[];
  project?: string;
  seen?: Sighting;
}

interface CaseFile {
  version: 1;
  firstCommit?: string;
  lessons: LessonRecord[];
  cases: LessonCase[];
}

export interface CaseStore {
  file: string;
  /** Each names its lesson by today's path, unless the lesson is gone. */
  cases: LessonCase[];
  lessonOf(each: LessonCase): Entry | undefined;
  nameOf(each: LessonCase): string;
  save(cases: LessonCase[]): void;
}

export function caseKey({ lesson, trigger, context }: Pick<LessonCase, 'lesson' | 'trigger' | 'context'>): string {
  return `${lesson}\n${trigger?.kind} ${trigger?.value}\n${context}`;
}

export function newCase(fields: Omit<LessonCase, 'id'>): LessonCase {
  return { id: shortKey(caseKey(fields)).slice(0, 10), ...fields };
}

function readCaseFile(file: string): CaseFile {
  const text = readText(file);
  if (text === undefined) return { version: 1, lessons: [], cases: [] };
  const value = parseFields(text);
  if (typeof value?.version === 'number' && value.version > 1) {
    throw new ValoxError(
      `${file} has format version ${value.version}, and this Valox reads up to 1.`,
      'Upgrade Valox.',
    );
  }
  const findings = value ? schemaFindings(validate, value, file) : [];
  if (value && findings.length === 0) return value as unknown as CaseFile;
  throw new ValoxError(
    `The lesson cases in ${file} are damaged.`,
    'Correct the file, or delete it and run `valox lessons generate`.',
    findings,
  );
}

export function openCases({ platform, lessons }: Catalogue, computer: Computer): CaseStore {
  const folder = join(computer.valoxHome, 'lesson-cases');
  const firstCommit = tryGit(platform, ['rev-list', '--max-parents=0', 'HEAD'])?.split('\n').at(-1);
  const own = join(folder, `${shortKey(platform)}.json`);
  // A moved platform, another clone and a worktree all share the first commit.
  const files = firstCommit && !exists(own) ? listFolder(folder).map(({ name }) => join(folder, name)) : [];
  const file = files.find((path) => readState<CaseFile>(path)?.firstCommit === firstCommit) ?? own;
  const stored = readCaseFile(file);
  const followed = followLessons(stored.lessons, lessons);
  const byPath = new Map(lessons.map((lesson) => [lesson.origin.path, lesson]));
  const before = new Map(stored.lessons.map((record) => [record.path, record]));
  return {
    file,
    cases: stored.cases.map((each) => ({ ...each, lesson: followed.get(each.lesson)?.origin.path ?? each.lesson })),
    lessonOf: (each) => byPath.get(each.lesson),
    nameOf: (each) => (byPath.get(each.lesson) ?? before.get(each.lesson))?.name ?? each.lesson,
    save(cases) {
      const used = new Set(cases.map(({ lesson }) => lesson));
      const gone = stored.lessons.filter(({ path }) => used.has(path) && !byPath.has(path));
      const today = lessons.map((lesson) => (lesson.broken && before.get(lesson.origin.path)) || lessonRecord(lesson));
      privateFolder(folder);
      writeJson(
        file,
        { version: 1, firstCommit, lessons: [...today, ...gone], cases } satisfies CaseFile,
        PRIVATE_FILE,
      );
    },
  };
}
