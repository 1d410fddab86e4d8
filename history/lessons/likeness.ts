// Tells, without a model, which lessons a passage is about.
import { firstHeading } from '../../core/formats/markdown.ts';
import type { Entry } from './catalogue.ts';
import { normalizeTerm, extractTerms, WORD } from './terms.ts';

const WEIGHTS = { key: 2, body: 1 };
const ENOUGH_WEIGHT = 4;
/** Words count as evidence together only when they stand this close. */
const WINDOW = 25;

export interface Profile {
  lesson: Entry;
  /** The words of its name, title, description and keywords weigh more than those of its text. */
  weights: Map<string, number>;
  keyTerms: Set<string>;
  /** The terms of each keyword that has several. */
  phrases: string[][];
}

export interface Word {
  term: string;
  start: number;
  end: number;
  position: number;
}

export interface Resemblance {
  profile: Profile;
  score: number;
  /** The passage's words that the lesson also has. */
  words: Word[];
}

function termProfiles(lessons: readonly Entry[]): Profile[] {
  const drafts = lessons.map((lesson) => {
    const title = firstHeading(lesson.body);
    const keyTerms = extractTerms([lesson.name, title, lesson.description, ...lesson.keywords].join(' '));
    return { lesson, keyTerms, terms: new Set([...keyTerms, ...extractTerms(lesson.body)]) };
  });
  const spread = new Map<string, number>();
  for (const { terms } of drafts) for (const term of terms) spread.set(term, (spread.get(term) ?? 0) + 1);
  // A word that many lessons use says little about any of them.
  const rarity = (term: string): number => Math.min(1, 2 / (spread.get(term) ?? 1)) ** 0.5;
  return drafts.map(({ lesson, keyTerms, terms }) => ({
    lesson,
    keyTerms,
    weights: new Map([...terms].map((term) => [term, WEIGHTS[keyTerms.has(term) ? 'key' : 'body'] * rarity(term)])),
    phrases: lesson.keywords.map((keyword) => [...extractTerms(keyword)]).filter((phrase) => phrase.length > 1),
  }));
}

function weigh({ weights, phrases, keyTerms }: Profile, words: readonly Word[]): number {
  const terms = new Set(words.map(({ term }) => term));
  if (![...terms].some((term) => keyTerms.has(term))) return 0;
  const weight = [...terms].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  // All the words of a keyword, in another order or form, are enough by themselves.
  return phrases.some((phrase) => phrase.every((term) => terms.has(term))) ? weight + ENOUGH_WEIGHT : weight;
}

function bestWindow(profile: Profile, words: readonly Word[]): Resemblance {
  let best: Resemblance = { profile, score: 0, words: [] };
  for (const [from, first] of words.entries()) {
    const near = words.slice(from, from + WINDOW).filter(({ position }) => position < first.position + WINDOW);
    const score = weigh(profile, near);
    if (score > best.score) best = { profile, score, words: near };
  }
  return best;
}

export function resemblanceFinder(lessons: readonly Entry[]): (text: string) => Resemblance[] {
  const byKeyTerm = new Map<string, Profile[]>();
  for (const profile of termProfiles(lessons)) {
    for (const term of profile.keyTerms) byKeyTerm.set(term, [...(byKeyTerm.get(term) ?? []), profile]);
  }
  return (text) => {
    const words = [...text.toLowerCase().matchAll(WORD)].flatMap(({ 0: word, index: start }, position) => {
      const term = normalizeTerm(word);
      return term ? [{ term, start, end: start + word.length, position }] : [];
    });
    const candidates = new Set(words.flatMap(({ term }) => byKeyTerm.get(term) ?? []));
    return [...candidates]
      .map((profile) =>
        bestWindow(
          profile,
          words.filter(({ term }) => profile.weights.has(term)),
        ),
      )
      .filter(({ score }) => score >= ENOUGH_WEIGHT);
  };
}
