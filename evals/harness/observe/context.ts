// Counts how often each source reached the model, in the text that an agent really sent.
import type { AgentId } from '../../../core/agents.ts';
import { withoutLinkPaths } from '../../../core/formats/links.ts';
import { indexLessons } from '../../../core/lessons/compile.ts';
import { createMatcher } from '../../../core/lessons/matcher.ts';
import { parseLesson } from '../../../core/lessons/parse.ts';
import { promptPassage } from '../../../core/lessons/passage.ts';
import type { Rule, Sources } from '../../../core/sources/model.ts';
import { isFor } from '../../../renderers/rule-text.ts';
import type { RecordedRequest } from '../model/server.ts';

const SHORT_RULE = 20;
const PATTERN_MILLISECONDS = 200;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Agents re-indent and escape what they pass on. */
export function plain(text: string): string {
  return text
    .replace(/&(lt|gt|amp|quot|apos);/g, (_all, name: string) => ENTITIES[name] ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

function occurrences(text: string, part: string): number {
  return text.split(part).length - 1;
}

/** Claude Code drops comments, so a text is looked for in the pieces between them. */
function splitIntoPieces(body: string): string[] {
  return body
    .split(/<!--[^]*?-->/)
    .map(plain)
    .filter(Boolean);
}

/** How many whole copies of `body` are in `context`, besides those that are part of one of `others`. */
function countCopies(body: string, context: string, others: string): number {
  const copies = splitIntoPieces(body).map((piece) => {
    const found = occurrences(context, piece);
    return found === 0 ? 0 : found - occurrences(others, piece);
  });
  return copies.length > 0 ? Math.max(0, Math.min(...copies)) : 1;
}

/** A text of a few words may also occur in the agent's own prompt, but not as a line of its own. Undefined for a longer one. */
function ownLines(body: string, text: string): number | undefined {
  const line = body.trim();
  if (line.length >= SHORT_RULE || line.includes('\n')) return undefined;
  return text.split('\n').filter((each) => each.trim() === line).length;
}

export function alwaysOnRules(sources: Sources, agent: AgentId): Rule[] {
  return sources.rules.filter((rule) => rule.mode === 'always' && isFor(rule, agent));
}

/** How many whole copies of an always-on rule are in `text`. */
export function arrivals(rule: Rule, sources: Sources, agent: AgentId, text: string): number {
  const others = alwaysOnRules(sources, agent).flatMap((each) => (each === rule ? [] : [plain(each.body)]));
  const copies = countCopies(
    withoutLinkPaths(rule.body),
    plain(withoutLinkPaths(text)),
    withoutLinkPaths(others.join('\n')),
  );
  return copies > 1 && ownLines(rule.body, text) === 1 ? 1 : copies;
}

/** One phrase for the rules that were lost, and one for those that came twice, and so on. */
export function deliveryProblems(sources: Sources, agent: AgentId, text: string): string[] {
  const counted = alwaysOnRules(sources, agent).map((rule) => ({
    name: rule.name,
    copies: arrivals(rule, sources, agent, text),
  }));
  return [...new Set(counted.map(({ copies }) => copies))]
    .filter((copies) => copies !== 1)
    .map((copies) => {
      const names = counted.filter((each) => each.copies === copies).map(({ name }) => name);
      const who = names.length > 3 && names.length === counted.length ? `all ${names.length} rules` : names.join(', ');
      return `${who} ${copies === 0 ? 'did not arrive whole' : `arrived ${copies} times`}`;
    });
}

/**
 * What must cost no context at the start of a session: scoped and on-request rules, and lessons. A rule scoped to every
 * file, and a lesson that the prompt calls for, are needed at once.
 */
export function onDemandTexts(sources: Sources, prompt: string): { name: string; body: string }[] {
  const rules = sources.rules.filter(
    ({ mode, globs }) => mode !== 'always' && !globs.some((glob) => /^\*\*(\/\*)?$/.test(glob)),
  );
  const lessons = sources.lessons.flatMap((file) => parseLesson(file).value ?? []);
  const calledFor = createMatcher(indexLessons(lessons), PATTERN_MILLISECONDS).match(promptPassage(prompt));
  const waiting = lessons.filter((lesson) => !calledFor.some(({ name }) => name === lesson.name));
  return [...rules, ...waiting.map(({ name, body }) => ({ name: `lesson ${name}`, body }))].filter(
    ({ body }) => splitIntoPieces(body).length > 0,
  );
}

export function leakProblems(sources: Sources, prompt: string, agent: AgentId, text: string): string[] {
  const context = plain(text);
  const descriptions = sources.rules.flatMap((rule) => (rule.mode === 'always' ? [] : (rule.description ?? [])));
  const belongs = plain([...alwaysOnRules(sources, agent).map(({ body }) => body), ...descriptions].join('\n'));
  return onDemandTexts(sources, prompt)
    .filter(({ body }) => countCopies(body, context, belongs) > 0 && ownLines(body, text) !== 0)
    .map(({ name }) => `${name} was loaded before it was needed`);
}

/** What the model was told, without its own words: at first, and by the end of the session. */
export interface Context {
  first: string;
  all: string;
}

export function sentContext(requests: readonly RecordedRequest[]): Context {
  const main = requests.filter(({ thread }) => thread === 'main');
  const told = main.flatMap(({ messages }) =>
    messages.flatMap(({ role, text }) => (role === 'assistant' ? [] : [text])),
  );
  const first = main[0]?.text ?? '';
  return { first, all: [first, ...new Set(told)].join('\n') };
}
