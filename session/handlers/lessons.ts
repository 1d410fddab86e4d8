import { join } from 'node:path';
import { INJECTED_PREFIX, type HookEvent } from '../../core/hooks/events.ts';
import { createMatcher } from '../../core/lessons/matcher.ts';
import { LESSON_BUDGET, type Passage } from '../../core/lessons/model.ts';
import { callPassage, outputPassage, promptPassage } from '../../core/lessons/passage.ts';
import { appendFile, linkStat, readText, removeFile } from '../../host/files.ts';
import type { HookHandler } from '../call/context.ts';
import { lessonSets } from '../state/lesson-sets.ts';

const PATTERN_MILLISECONDS = 50;

function eventPassage({ name, prompt, call, result }: HookEvent): Passage | undefined {
  if (name === 'post-tool') return outputPassage(call, result);
  if (name === 'prompt' && prompt) return promptPassage(prompt);
  return name === 'pre-tool' && call ? callPassage(call) : undefined;
}

function lessonText(name: string, path: string): string | undefined {
  // The plugin reads a stranger's repo as data: neither a name nor a link may lead to another file.
  const body = !/(^|[\\/])\.\.[\\/]/.test(name) && linkStat(path)?.isFile() ? readText(path)?.trim() : undefined;
  if (!body) return undefined;
  const limit = LESSON_BUDGET.charactersPerLesson;
  const shown = body.length > limit ? `${body.slice(0, limit)}\n[The rest is in ${path}]` : body;
  return `${INJECTED_PREFIX} the lesson "${name}" applies here.\n\n${shown}`;
}

/** Each lesson given in this session, with the process that claimed it first. */
function readClaims(file: string): Map<string, string> {
  const claims = new Map<string, string>();
  for (const line of (readText(file) ?? '').split('\n')) {
    const [name, claimant] = line.split('\t');
    if (name && claimant && !claims.has(name) && claims.size < LESSON_BUDGET.perSession) claims.set(name, claimant);
  }
  return claims;
}

export const lessonsHandler: HookHandler = async (event, context) => {
  const file = join(context.stateFolder, 'lessons.tsv');
  // The lessons given so far have left the context with everything else.
  if (event.name === 'session-start' && (event.source === 'compact' || event.source === 'clear')) removeFile(file);
  const passage = eventPassage(event);
  if (!passage) return {};
  const matches = (await lessonSets(context)).flatMap((set) =>
    createMatcher(set.index, PATTERN_MILLISECONDS)
      .match(passage)
      .map((match) => ({ ...match, path: set.pathOf(match.name) })),
  );
  if (matches.length === 0) return {};

  const given = readClaims(file);
  const perEvent = event.name === 'prompt' ? LESSON_BUDGET.perPrompt : LESSON_BUDGET.perToolCall;
  const most = Math.min(perEvent, LESSON_BUDGET.perSession - given.size);
  const chosen = new Map<string, string>();
  let room: number = LESSON_BUDGET.charactersAtOnce;
  for (const { name, path } of matches.sort((a, b) => b.score - a.score)) {
    const text = chosen.size < most && !given.has(name) && !chosen.has(name) ? lessonText(name, path) : undefined;
    // A lesson that does not fit now stays free for its next match.
    if (text === undefined || text.length > room) continue;
    chosen.set(name, text);
    room -= text.length + 2;
  }
  if (chosen.size === 0) return {};

  // Agents run tool calls side by side: all append their claims, and the first for each lesson wins.
  const claimant = `${process.pid}-${Date.now()}`;
  appendFile(file, [...chosen.keys()].map((name) => `${name}\t${claimant}\n`).join(''));
  const claims = readClaims(file);
  const won = [...chosen].filter(([name]) => claims.get(name) === claimant).map(([, text]) => text);
  return won.length > 0 ? { context: won.join('\n\n') } : {};
};
