// Fits the handlers' merged answer to what this agent does with it on this event.
import { joinTexts } from '../../core/hooks/answers.ts';
import type { HookAnswer, HookEvent } from '../../core/hooks/events.ts';
import { appendFile, readText, removeFile } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { claimOnce, threadFile } from '../state/folder.ts';
import { quietly } from '../../core/quietly.ts';

/** Codex has no cap of its own, nor has Cursor for a hook from Claude's files. */
const MOST_SEND_BACKS = 5;

/** Agents cut or drop context past about 10,000 characters. */
const CONTEXT_LIMIT = 9000;

export function contextLimit({ agent, name }: HookEvent): number {
  return DIALECTS[agent].contextLimits?.[name] ?? CONTEXT_LIMIT;
}

/** Counts send-backs in a row. Where nothing can be stored, the agent's own flag allows one. */
function maySendBack(event: HookEvent, counter: string): boolean {
  const earlier = quietly(() => {
    appendFile(counter, '.');
    return (readText(counter)?.length ?? 1) - 1;
  });
  return earlier === undefined ? !event.sentBack : earlier < MOST_SEND_BACKS;
}

function splitAt(text: string, limit: number): [string, string] {
  if (text.length <= limit) return [text, ''];
  const lineEnd = text.lastIndexOf('\n', limit);
  const end = lineEnd > limit / 2 ? lineEnd : limit;
  return [text.slice(0, end), text.slice(end).trimStart()];
}

/** Context that the agent would drop, or that is past its cap, is held for the next event that reaches the model. */
export function deliverable(answer: HookAnswer, event: HookEvent, stateFolder: string): HookAnswer {
  let { sendBack } = answer;
  if (event.name === 'stop' || event.name === 'subagent-stop') {
    const counter = threadFile(stateFolder, event, 'sent-back');
    if (sendBack && !maySendBack(event, counter)) sendBack = undefined;
    if (!sendBack) quietly(() => removeFile(counter));
  } else sendBack = undefined;

  const held = threadFile(stateFolder, event, 'held-context');
  const hold = (text?: string): unknown => text && quietly(() => appendFile(held, `${text}\n\n`));
  if (!sendBack && (answer.decision || !DIALECTS[event.agent].contextEvents.includes(event.name))) {
    hold(answer.context);
    return { ...answer, context: undefined, sendBack };
  }
  const all = joinTexts([claimOnce(held)?.trimEnd(), answer.context]) ?? '';
  const [now, later] = splitAt(all, contextLimit(event));
  hold(later);
  if (sendBack) return { ...answer, context: undefined, sendBack: joinTexts([now, sendBack]) };
  return { ...answer, context: now || undefined, sendBack };
}
