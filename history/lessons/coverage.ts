import type { Trigger } from '../../core/lessons/model.ts';
import { scanTranscripts, type ScanOptions } from '../transcripts/scan.ts';
import type { ReadStats } from '../transcripts/stats.ts';
import type { CaseStore } from './cases.ts';
import { transcriptPassages, triggerLabel, lessonTriggers, type Catalogue } from './catalogue.ts';

/** A trigger is too broad from these shares on, given enough history to tell. */
const BROAD = { passages: 0.5, leastPassages: 5, sessions: 0.9, leastSessions: 10 };

interface Usage {
  prompts: number;
  calls: number;
  sessions: number;
}

export interface LessonUsage extends Usage {
  name: string;
  path: string;
  cases: number;
  triggers: (Trigger & Usage & { tooBroad?: string })[];
}

function tooBroad(usage: Usage, all: Usage): string | undefined {
  const shares: [part: number, whole: number, of: string, least: number, limit: number][] = [
    [usage.prompts, all.prompts, 'prompts', BROAD.leastPassages, BROAD.passages],
    [usage.calls, all.calls, 'tool calls', BROAD.leastPassages, BROAD.passages],
    [
      usage.prompts + usage.calls,
      all.prompts + all.calls,
      'prompts and tool calls',
      BROAD.leastPassages,
      BROAD.passages,
    ],
    [usage.sessions, all.sessions, 'sessions', BROAD.leastSessions, BROAD.sessions],
  ];
  const over = shares.find(([part, whole, , least, limit]) => part >= least && part / whole >= limit);
  return over && `${over[0]} of ${over[1]} ${over[2]}`;
}

/** How often each active lesson, and each of its triggers, fires on a history. */
export async function measureCoverage(
  catalogue: Catalogue,
  store: CaseStore,
  scan: ScanOptions,
): Promise<{ read: ReadStats; lessons: LessonUsage[] }> {
  const usages = new Map<string, Usage>();
  const usageOf = (key: string): Usage => usages.get(key) ?? { prompts: 0, calls: 0, sessions: 0 };
  const read = await scanTranscripts(scan, (session) => {
    const project = catalogue.projectOf(session);
    const inSession = new Set<string>();
    const note = (key: string, field: 'prompts' | 'calls'): void => {
      const usage = usageOf(key);
      usage[field]++;
      if (!inSession.has(key)) usage.sessions++;
      inSession.add(key);
      usages.set(key, usage);
    };
    return {
      event(event) {
        const passages = transcriptPassages(event);
        if (passages.length === 0) return;
        const fired = passages
          .flatMap((passage) => catalogue.match(passage, project))
          .flatMap(({ lesson: { origin }, hits }) => [
            origin.path,
            ...hits.map((hit) => `${origin.path} ${triggerLabel(hit)}`),
          ]);
        for (const key of new Set(['', ...fired])) note(key, event.kind === 'call' ? 'calls' : 'prompts');
      },
    };
  });
  const lessons = catalogue.lessons
    .filter(({ active }) => active)
    .map((lesson): LessonUsage => {
      const { path } = lesson.origin;
      const triggers = lessonTriggers(lesson).map((trigger) => {
        const usage = usageOf(`${path} ${triggerLabel(trigger)}`);
        return { ...trigger, ...usage, tooBroad: tooBroad(usage, usageOf('')) };
      });
      const cases = store.cases.filter((each) => each.lesson === path).length;
      return { name: lesson.name, path, ...usageOf(path), cases, triggers };
    });
  return { read, lessons: lessons.sort((a, b) => b.sessions - a.sessions) };
}
