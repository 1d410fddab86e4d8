import type { Origin } from '../sources/model.ts';

/** An on-demand rule, in gptme's format. */
export interface Lesson {
  /** The path below `lessons/`, without `.md`. */
  name: string;
  origin: Origin;
  /** From the front matter: an identity that outlives a rename. */
  id?: string;
  description?: string;
  /** Only an active lesson is ever injected. */
  active: boolean;
  keywords: string[];
  patterns: string[];
  tools: string[];
  body: string;
}

/** A regular expression, ready for `new RegExp`. */
export interface IndexedPattern {
  lesson: number;
  written: string;
  source: string;
  flags: string;
}

/** What the hook reads on every call, so it holds no bodies and is laid out flat, which parses fastest. */
export interface LessonIndex {
  version: 1;
  names: string[];
  /** In lower case. `keywordLessons` gives each one's lesson, as a position in `names`. */
  keywords: string[];
  keywordLessons: number[];
  patterns: IndexedPattern[];
  /** A pattern is only tried on text that holds one of its anchors, which may be the empty text. */
  patternAnchors: [anchor: string, pattern: number][];
  /** For `anchorFinder`: the anchors of the keywords, then those of the patterns. */
  anchorTable: string;
  tools: [tool: string, lesson: number][];
}

/** What lessons are matched against: a prompt, or a tool call. */
export interface Passage {
  text: string;
  /** For a tool call, every name that `match.tools` may know it by, in lower case. */
  tools?: readonly string[];
}

export interface Trigger {
  kind: 'keyword' | 'pattern' | 'tool';
  value: string;
}

/** A trigger that fired, and on which part of the passage's text. */
export interface Hit extends Trigger {
  start: number;
  end: number;
}

export interface LessonMatch {
  name: string;
  score: number;
  hits: Hit[];
}

/** Paths from the folder of compiled data: a wired repo's `.valox`, or the plugin's. */
export const INDEX_FILE = 'lessons.json';

export function bodyFile(name: string): string {
  return `lessons/${name}.md`;
}

export const LESSON_BUDGET = {
  perPrompt: 5,
  perToolCall: 3,
  perSession: 20,
  /** Agents cut a hook's context at 9,000 to 10,000 characters, and other features share it. */
  charactersAtOnce: 8000,
  charactersPerLesson: 6000,
} as const;
