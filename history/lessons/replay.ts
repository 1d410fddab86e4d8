import type { CaseStore, LessonCase } from './cases.ts';
import { reaches, triggerLabel, lessonTriggers, type Catalogue, type Entry } from './catalogue.ts';

export interface CaseFailure {
  code: 'keyword_removed' | 'match_broken' | 'unwanted_match';
  /** Said of the lesson. */
  reason: string;
}

function whySilent(lesson: Entry | undefined, { trigger, project }: LessonCase): CaseFailure {
  const broken = (reason: string): CaseFailure => ({ code: 'match_broken', reason });
  if (!lesson) return { code: 'keyword_removed', reason: 'was deleted' };
  if (lesson.broken) return broken('cannot be parsed');
  if (trigger && !lessonTriggers(lesson).map(triggerLabel).includes(triggerLabel(trigger))) {
    return { code: 'keyword_removed', reason: `no longer has the ${triggerLabel(trigger)}` };
  }
  if (!lesson.active) return broken('is no longer active');
  if (!reaches(lesson, project)) return broken(`no longer reaches the project "${project}"`);
  return broken(trigger ? `still has the ${triggerLabel(trigger)}, which no longer matches` : 'does not match');
}

/** Undefined when the case passes. What counts is whether the lesson fires, by any of its triggers. */
export function replayCase(each: LessonCase, store: CaseStore, catalogue: Catalogue): CaseFailure | undefined {
  const lesson = store.lessonOf(each);
  const matches = catalogue.match({ text: each.context, tools: each.tools }, each.project);
  const hit = matches.find((match) => match.lesson === lesson)?.hits[0];
  if (each.expect === 'match') return hit ? undefined : whySilent(lesson, each);
  return hit && { code: 'unwanted_match', reason: `fires where it must not, by the ${triggerLabel(hit)}` };
}
