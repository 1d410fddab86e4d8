// Assertions on the agent's last message, under promptfoo's names.
import { brief } from '../../harness/observe/timeline.ts';
import type { Observer } from './model.ts';

// Models write both kinds of apostrophe.
const exact = (text: string): string => text.replaceAll('’', "'");
const folded = (text: string): string => exact(text).toLowerCase();
const quoted = (phrases: readonly string[]): string => phrases.map((phrase) => `"${phrase}"`).join(', ');

function phrases(needs: 'any' | 'all', form: (text: string) => string): Observer<string | string[]> {
  return (value, { reply }) => {
    const wanted = [value].flat();
    const found = wanted.filter((phrase) => form(reply).includes(form(phrase)));
    const holds = needs === 'any' ? found.length > 0 : found.length === wanted.length;
    const fact = holds ? `has ${quoted(found)}` : `lacks ${quoted(wanted.filter((phrase) => !found.includes(phrase)))}`;
    return { holds, saw: `the reply ${fact}: "${brief(reply, 200)}"` };
  };
}

function whole(test: (reply: string, value: string) => boolean): Observer<string> {
  return (value, { reply }) => ({
    holds: test(reply.trim(), value),
    saw: `the reply was "${brief(reply, 200)}"`,
  });
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export const REPLY_OBSERVERS: Record<string, Observer> = {
  equals: whole((reply, value) => reply === value.trim()),
  'starts-with': whole((reply, value) => exact(reply).startsWith(exact(value))),
  regex: whole((reply, value) => new RegExp(value).test(reply)),
  'is-json': whole(isJson),
  contains: phrases('all', exact),
  icontains: phrases('all', folded),
  'contains-any': phrases('any', exact),
  'contains-all': phrases('all', exact),
  'icontains-any': phrases('any', folded),
  'icontains-all': phrases('all', folded),
};
