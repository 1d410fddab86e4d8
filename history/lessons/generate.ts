import type { Hit, Passage } from '../../core/lessons/model.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';
import type { TranscriptEvent } from '../../core/transcripts/model.ts';
import { detached } from '../transcripts/excerpt.ts';
import { scanTranscripts, locateEvent, type ScanOptions } from '../transcripts/scan.ts';
import { SeenSet } from '../transcripts/seen.ts';
import type { ReadStats } from '../transcripts/stats.ts';
import { caseKey, newCase, type LessonCase } from './cases.ts';
import { transcriptPassages, triggerLabel, type Catalogue } from './catalogue.ts';

const CONTEXT = 300;
/** A pattern tied to the start or end of the text may need more than the usual context, up to this. */
const LONGEST_CONTEXT = 2000;
export const CASE_LIMITS = { perTrigger: 1000, inAll: 30_000 };

export interface Generated {
  read: ReadStats;
  matches: number;
  added: LessonCase[];
  /** Matches left out because a limit was reached. */
  overLimit: number;
  /** Matches that lie inside a secret, or need too much context. */
  unquotable: number;
}

export function contextAround(text: string, { start, end }: Pick<Hit, 'start' | 'end'>): string {
  const length = Math.min(LONGEST_CONTEXT, Math.max(CONTEXT, end - start));
  const from = Math.max(0, Math.min(Math.floor((start + end - length) / 2), start, text.length - length));
  return detached(text.slice(from, from + length));
}

/** Turns each real match that is not yet a case into one. */
export async function generateCases(
  catalogue: Catalogue,
  existing: readonly LessonCase[],
  scan: ScanOptions,
): Promise<Generated> {
  const result = { matches: 0, added: [] as LessonCase[], overLimit: 0, unquotable: 0 };
  const keys = new Set(existing.map(caseKey));
  const tally = new Map<string, number>();
  const tallyKey = (lesson: string, trigger: LessonCase['trigger']): string =>
    `${lesson} ${trigger && triggerLabel(trigger)}`;
  const note = ({ lesson, trigger }: LessonCase): void => {
    tally.set(tallyKey(lesson, trigger), (tally.get(tallyKey(lesson, trigger)) ?? 0) + 1);
  };
  existing.forEach(note);
  const hasRoom = (lesson: string, hit: Hit): boolean =>
    keys.size < CASE_LIMITS.inAll && (tally.get(tallyKey(lesson, hit)) ?? 0) < CASE_LIMITS.perTrigger;
  const hitsIn = (passage: Passage, project: string | undefined): { lesson: string; hit: Hit }[] =>
    catalogue
      .match(passage, project)
      .flatMap(({ lesson, hits }) => hits.map((hit) => ({ lesson: lesson.origin.path, hit })));
  const met = new SeenSet();

  const read = await scanTranscripts(scan, (session) => {
    const project = catalogue.projectOf(session);
    function quote(event: TranscriptEvent, passage: Passage, position: number): void {
      const found = hitsIn(passage, project);
      result.matches += found.length;
      if (found.length === 0 || !met.add(`${project} ${passage.tools?.[0]} ${passage.text}`)) return;
      const wanted = found.filter(({ lesson, hit }) => hasRoom(lesson, hit));
      result.overLimit += found.length - wanted.length;
      const { text, tools } = (wanted.length > 0 && transcriptPassages(event, redactSecrets)[position]) || passage;
      for (const { lesson, hit } of wanted) {
        const trigger = { kind: hit.kind, value: hit.value };
        // A case must pass on the day it is made, so the match is found again in just what will be stored.
        const again = (stored: string): Hit | undefined =>
          hitsIn({ text: stored, tools }, project).find(
            (each) => each.lesson === lesson && triggerLabel(each.hit) === triggerLabel(hit),
          )?.hit;
        const place = text === passage.text ? hit : again(text);
        const context = place && [contextAround(text, place), detached(text.slice(0, LONGEST_CONTEXT))].find(again);
        if (context === undefined) result.unquotable++;
        if (context === undefined || keys.has(caseKey({ lesson, trigger, context }))) continue;
        const made = newCase({
          lesson,
          expect: 'match',
          trigger,
          context,
          tools,
          project,
          seen: locateEvent(session, event),
        });
        keys.add(caseKey(made));
        note(made);
        result.added.push(made);
      }
    }
    return { event: (event) => transcriptPassages(event).forEach((passage, at) => quote(event, passage, at)) };
  });
  return { read, ...result };
}
