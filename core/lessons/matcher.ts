// The one matcher: the hook, `lessons test` and the transcript reports all call it.
import { compareText } from '../text.ts';
import { anchorFinder } from './anchors.ts';
import { findKeyword, foldCase, keywordAnchor } from './keywords.ts';
import type { Hit, IndexedPattern, LessonIndex, LessonMatch, Passage } from './model.ts';
import { finishesWithin } from '../deadline.ts';

const SCORES = { keyword: 1, pattern: 1, tool: 2 } as const;

/** After this many patterns run out of time on one passage, the rest are not tried on it. */
const STALLS_PER_PASSAGE = 3;

export interface Matcher {
  /** The lessons that the passage triggers, best first. */
  match(passage: Passage): LessonMatch[];
  /** Patterns that ran out of time. They are not tried again. */
  stalled: Set<IndexedPattern>;
}

export function createMatcher(index: LessonIndex, patternMilliseconds: number): Matcher {
  const { names, keywords, keywordLessons, patterns, patternAnchors, tools } = index;
  const findAnchors = anchorFinder(index.anchorTable, keywords.length + patternAnchors.length, (position) =>
    position < keywords.length ? keywordAnchor(keywords[position]!) : patternAnchors[position - keywords.length]![0],
  );
  const stalled = new Set<IndexedPattern>();

  function tryPatterns(candidates: Set<IndexedPattern>, text: string, add: (lesson: number, hit: Hit) => void): void {
    const queue = [...candidates].filter((pattern) => !stalled.has(pattern));
    const drain = (): void => {
      for (let pattern = queue[0]; pattern; queue.shift(), pattern = queue[0]) {
        const found = new RegExp(pattern.source, pattern.flags).exec(text);
        if (!found) continue;
        const start = found.index;
        add(pattern.lesson, { kind: 'pattern', value: pattern.written, start, end: start + found[0].length });
      }
    };
    for (let stalls = 0; queue.length > 0 && stalls < STALLS_PER_PASSAGE; stalls++) {
      if (!finishesWithin(patternMilliseconds, drain)) for (const slow of queue.splice(0, 1)) stalled.add(slow);
    }
  }

  function match(passage: Passage): LessonMatch[] {
    const matches = new Map<number, LessonMatch>();
    const add = (lesson: number, hit: Hit): void => {
      const found = matches.get(lesson) ?? { name: names[lesson]!, score: 0, hits: [] };
      found.score += SCORES[hit.kind];
      found.hits.push(hit);
      matches.set(lesson, found);
    };
    const folded = foldCase(passage.text);
    const candidates = new Set<IndexedPattern>();
    for (const position of findAnchors(folded)) {
      const keyword = keywords[position];
      if (keyword === undefined) {
        candidates.add(patterns[patternAnchors[position - keywords.length]![1]]!);
        continue;
      }
      const span = findKeyword(keyword, folded);
      if (span) add(keywordLessons[position]!, { kind: 'keyword', value: keyword, start: span[0], end: span[1] });
    }
    if (candidates.size > 0) tryPatterns(candidates, passage.text, add);
    for (const [tool, lesson] of passage.tools ? tools : []) {
      if (passage.tools?.includes(tool)) add(lesson, { kind: 'tool', value: tool, start: 0, end: 0 });
    }
    return [...matches.values()].sort((a, b) => b.score - a.score || compareText(a.name, b.name));
  }

  return { match, stalled };
}
