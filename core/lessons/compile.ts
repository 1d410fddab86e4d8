import type { Finding } from '../findings.ts';
import { WIRED, type FileOutput } from '../repo/outputs.ts';
import type { LayeredFile } from '../sources/model.ts';
import { anchorTable } from './anchors.ts';
import { keywordAnchor } from './keywords.ts';
import { bodyFile, type Lesson, type LessonIndex } from './model.ts';
import { parseLesson } from './parse.ts';
import { preparePattern } from './patterns.ts';

/** The lessons that can fire, indexed for the matcher. */
export function indexLessons(lessons: readonly Lesson[]): LessonIndex {
  const active = lessons.filter((lesson) => lesson.active);
  const keywords = active.flatMap((lesson) => lesson.keywords);
  const patterns = active.flatMap((each, lesson) =>
    each.patterns.flatMap((written) => preparePattern(written) ?? []).map((pattern) => ({ lesson, ...pattern })),
  );
  const patternAnchors = patterns.flatMap(({ anchors }, at) => anchors.map((anchor): [string, number] => [anchor, at]));
  return {
    version: 1,
    names: active.map(({ name }) => name),
    keywords,
    keywordLessons: active.flatMap((each, lesson) => each.keywords.map(() => lesson)),
    patterns: patterns.map(({ lesson, written, source, flags }) => ({ lesson, written, source, flags })),
    patternAnchors,
    anchorTable: anchorTable([...keywords.map(keywordAnchor), ...patternAnchors.map(([anchor]) => anchor)]),
    tools: active.flatMap(({ tools }, lesson) => tools.map((tool): [string, number] => [tool, lesson])),
  };
}

/** The files under `.valox/` from which the hook matches and injects lessons; none when there are no lessons. */
export function compileLessons(files: readonly LayeredFile[]): { outputs: FileOutput[]; findings: Finding[] } {
  const parsed = files.map(parseLesson);
  const findings = parsed.flatMap((each) => each.findings);
  const lessons = parsed.flatMap(({ value }) => (value?.active ? [value] : []));
  if (lessons.length === 0) return { outputs: [], findings };
  const index: FileOutput = {
    kind: 'file',
    path: WIRED.lessons,
    content: `${JSON.stringify(indexLessons(lessons))}\n`,
  };
  const bodies = lessons.map(({ name, body }): FileOutput => ({
    kind: 'file',
    path: `${WIRED.folder}/${bodyFile(name)}`,
    content: body,
  }));
  return { outputs: [index, ...bodies], findings };
}
