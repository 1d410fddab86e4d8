// Finds passages that are about a lesson yet did not trigger it, and the keywords that would have caught them.
import { redactSecrets } from '../../core/secrets/redact.ts';
import { textMemo } from '../transcripts/memo.ts';
import { scanTranscripts, locateEvent, type ScanOptions, type Sighting } from '../transcripts/scan.ts';
import type { ReadStats } from '../transcripts/stats.ts';
import type { CaseStore } from './cases.ts';
import { transcriptPassages, reaches, type Catalogue, type Entry } from './catalogue.ts';
import { contextAround } from './generate.ts';
import { resemblanceFinder, type Resemblance } from './likeness.ts';
import { extractTerms } from './terms.ts';

const KEPT_PASSAGES = 50;
const MOST_SUGGESTIONS = 5;
const LONGEST_PHRASE = 4;

interface Miss extends Sighting {
  context: string;
  score: number;
}

export interface LessonMisses {
  lesson: string;
  path: string;
  /** How many passages were missed. `passages` holds the likeliest. */
  missed: number;
  passages: Miss[];
  suggestions: { keyword: string; catches: number }[];
}

/** Short runs of the passage's own text, from one word that the lesson has to another, and key words with a neighbour. */
function scorePhrases(text: string, { words, profile }: Resemblance): Map<string, number> {
  const phrases = new Map<string, number>();
  const add = (phrase: string, weight: number): void => {
    if (/^[^\n*"'`|;&,]{6,40}$/.test(phrase) && !/[.!?:] |redacted/.test(phrase))
      phrases.set(phrase.toLowerCase(), weight);
  };
  for (const word of words.filter(({ term }) => profile.keyTerms.has(term))) {
    const next = /^ [\w-]{3,}/.exec(text.slice(word.end, word.end + 30))?.[0] ?? '';
    if (extractTerms(next).size > 0) add(text.slice(word.start, word.end) + next, 0);
  }
  for (const [from, first] of words.entries()) {
    for (const last of words.slice(from + 1).filter(({ position }) => position < first.position + LONGEST_PHRASE)) {
      const weight = (profile.weights.get(first.term) ?? 0) + (profile.weights.get(last.term) ?? 0);
      const hasKeyTerm = profile.keyTerms.has(first.term) || profile.keyTerms.has(last.term);
      if (hasKeyTerm) add(text.slice(first.start, last.end), weight - (last.position - first.position) / 10);
    }
  }
  return phrases;
}

/** Picks, one after another, the phrase that catches most of what is still missed. */
function suggest(
  misses: readonly Miss[],
  phrases: Map<string, number>,
  forbidden: readonly string[],
): LessonMisses['suggestions'] {
  const allowed = [...phrases].filter(([phrase]) => !forbidden.some((text) => text.toLowerCase().includes(phrase)));
  const suggestions: LessonMisses['suggestions'] = [];
  let left = misses.map(({ context }) => context.toLowerCase());
  while (suggestions.length < MOST_SUGGESTIONS) {
    const [best] = allowed
      .map(([keyword, weight]) => ({ keyword, weight, catches: left.filter((text) => text.includes(keyword)).length }))
      .filter(({ catches }) => catches > 0)
      .sort((a, b) => b.catches * (1 + b.weight) - a.catches * (1 + a.weight));
    if (!best) break;
    suggestions.push({ keyword: best.keyword, catches: best.catches });
    left = left.filter((text) => !text.includes(best.keyword));
  }
  return suggestions;
}

export async function crossReference(
  catalogue: Catalogue,
  store: CaseStore,
  scan: ScanOptions,
): Promise<{ read: ReadStats; lessons: LessonMisses[] }> {
  const resembled = resemblanceFinder(catalogue.lessons.filter(({ active }) => active));
  const memo = textMemo<{ lesson: Entry; score: number }[]>();
  const found = new Map<Entry, { missed: number; passages: Miss[] }>();
  const forbiddenFor = ({ origin }: Entry): string[] =>
    store.cases
      .filter((each) => each.expect === 'must-not-match' && each.lesson === origin.path)
      .map(({ context }) => context);

  const read = await scanTranscripts(scan, (session) => {
    const project = catalogue.projectOf(session);
    return {
      event(event) {
        const passages = transcriptPassages(event);
        const [passage] = passages;
        if (!passage) return;
        const near = memo(passage.text, () =>
          resembled(passage.text).map(({ profile, score }) => ({ lesson: profile.lesson, score })),
        );
        const fired =
          near.length > 0 ? passages.flatMap((each) => catalogue.match(each, project)).map(({ lesson }) => lesson) : [];
        for (const { lesson, score } of near.filter(
          (each) => reaches(each.lesson, project) && !fired.includes(each.lesson),
        )) {
          const misses = found.get(lesson) ?? { missed: 0, passages: [] };
          found.set(lesson, misses);
          misses.missed++;
          if (score <= (misses.passages[KEPT_PASSAGES - 1]?.score ?? 0)) continue;
          const text = transcriptPassages(event, redactSecrets)[0]?.text ?? '';
          const words = resembled(text).find(({ profile }) => profile.lesson === lesson)?.words;
          if (!words) continue;
          const context = contextAround(text, { start: words[0]!.start, end: words.at(-1)!.end });
          if (misses.passages.some((each) => each.context === context)) continue;
          misses.passages.push({ context, score, ...locateEvent(session, event) });
          misses.passages.sort((a, b) => b.score - a.score).splice(KEPT_PASSAGES);
        }
      },
    };
  });

  const lessons = [...found].flatMap(([lesson, misses]): LessonMisses[] => {
    const forbidden = forbiddenFor(lesson);
    const passages = misses.passages.filter(({ context }) => !forbidden.includes(context));
    const phrases = passages.flatMap(({ context }) => {
      const resemblance = resembled(context).find(({ profile }) => profile.lesson === lesson);
      return resemblance ? [...scorePhrases(context, resemblance)] : [];
    });
    const suggestions = suggest(passages, new Map(phrases), forbidden);
    return passages.length > 0
      ? [{ lesson: lesson.name, path: lesson.origin.path, missed: misses.missed, passages, suggestions }]
      : [];
  });
  return { read, lessons: lessons.sort((a, b) => b.missed - a.missed) };
}
