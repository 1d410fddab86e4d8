import { error, hasErrors, warning, type Finding } from '../findings.ts';
import { isRecord } from '../formats/records.ts';
import validate from '../schemas/generated/lesson.cjs';
import { headerFindings, oneLine, readDocument, type Parsed } from '../sources/document.ts';
import type { LayeredFile } from '../sources/model.ts';
import { markdownStem } from '../sources/names.ts';
import { nearNames } from '../suggest.ts';
import { TRIGGER_KEYS, typedMatch } from './as-typed.ts';
import { foldCase, keywordAnchor } from './keywords.ts';
import { LESSON_BUDGET, type Lesson } from './model.ts';
import { preparePattern } from './patterns.ts';

/** Undefined for a file in `lessons/` that is not a lesson, such as the README of a gptme collection. */
export function lessonName({ path }: LayeredFile): string | undefined {
  return /(^|\/)(README|TODO|LICENSE)(\.\w+)?$/.test(path) ? undefined : markdownStem(path);
}

/** A word processor's quotes are no part of the word, any more than straight ones are. */
function asTextList(value: unknown): string[] {
  const texts = [value].flat().filter((item) => typeof item === 'string' || typeof item === 'number');
  return texts.map((item) => String(item).replace(/^[“‘](.*)[”’]$/, '$1')).filter((item) => item.trim() !== '');
}

function triggerFindings(lesson: Lesson, match: Record<string, unknown>, line: number | undefined): Finding[] {
  const place = { path: lesson.origin.path, line };
  const findings = lesson.patterns
    .filter((pattern) => !preparePattern(pattern))
    .map((pattern) =>
      warning('invalid-pattern', `The pattern "${pattern}" is not a valid regular expression, and is skipped.`, place),
    );
  for (const key of Object.keys(match).filter((each) => !TRIGGER_KEYS.includes(each))) {
    const [near] = nearNames(key, TRIGGER_KEYS);
    if (near)
      findings.push(warning('unknown-key', `"match.${key}" is ignored.`, { ...place, fix: `Write "${near}".` }));
  }
  if (lesson.keywords.length + lesson.patterns.length + lesson.tools.length === 0) {
    const fix = 'List its trigger phrases under "match:", as "keywords:".';
    findings.push(
      warning('lesson-never-fires', 'This lesson has no keyword, pattern or tool, so it never fires.', {
        ...place,
        fix,
      }),
    );
  }
  if (lesson.body.length > LESSON_BUDGET.charactersPerLesson) {
    const message = `Only the first ${LESSON_BUDGET.charactersPerLesson} characters of this lesson are injected.`;
    findings.push(warning('long-lesson', message, { path: place.path, fix: 'Shorten it, or make it a skill.' }));
  }
  return findings;
}

export function parseLesson(file: LayeredFile): Parsed<Lesson> {
  const { origin } = file;
  const name = lessonName(file);
  if (name === undefined) {
    const isPaperwork = /(^|\/)[A-Z]+(\.\w+)?$/.test(file.path);
    const stray = warning('not-a-source', 'Only Markdown files are lessons, so this is not delivered.', {
      path: origin.path,
    });
    return { findings: isPaperwork ? [] : [stray] };
  }
  const document = readDocument(file.bytes, origin.path);
  const { data, body } = document;
  const { match, findings: misread } = typedMatch(document, file);
  const header = isRecord(data.match) ? { ...data, match } : data;
  const findings = [...document.findings, ...misread, ...headerFindings(validate, header, document, origin.path)];
  if (hasErrors(findings)) return { findings };
  const folded = (value: unknown): string[] => [...new Set(asTextList(value).map((each) => foldCase(each.trim())))];
  const lesson: Lesson = {
    name,
    origin,
    id: asTextList(data.id)[0],
    description: oneLine(data.description),
    active: (data.status ?? 'active') === 'active',
    keywords: folded(match.keywords).filter((keyword) => keywordAnchor(keyword) !== ''),
    patterns: [...new Set(asTextList(match.patterns))],
    tools: folded(match.tools),
    body,
  };
  if (!lesson.active) return { value: lesson, findings };
  if (body === '')
    return { findings: [error('empty-lesson', 'This lesson has no text to inject.', { path: origin.path })] };
  return { value: lesson, findings: [...findings, ...triggerFindings(lesson, match, document.lines.match)] };
}
