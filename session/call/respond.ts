// From the bytes that an agent sends to the text that it gets back, for live calls and for `guard test` alike.
import { errorMessage } from '../../core/findings.ts';
import {
  ASYNC_ENTRIES,
  AWAITED_ENTRY,
  INJECTED_PREFIX,
  isHookEventName,
  type HookAnswer,
} from '../../core/hooks/events.ts';
import type { Computer } from '../../core/computer.ts';
import { identifyCaller, DIALECTS, readEventName, readEvent, type ReadEvent } from '../../protocols/dialects.ts';
import { asFields } from '../../protocols/fields.ts';
import { labelled } from '../../core/hooks/objections.ts';
import type { Fields } from '../../core/formats/records.ts';

export const PAYLOAD_BYTES = 16 * 1024 * 1024;

/** Agents run a call whose hook times out, so Valox gives up first, and says no. */
export const DEADLINE_MS = 5000;

export interface HookRequest {
  /** The wiring and the event; either may be missing. */
  args: readonly string[];
  /** `whole` is false where the payload was past the limit. */
  input: { text: string; whole: boolean };
  /** The folder for a payload that names none. */
  cwd: string;
  env: Computer['env'];
}

/** The denial of a call that could not be judged. */
export function cannotJudge(why: string): HookAnswer {
  const reason = `${INJECTED_PREFIX} this call was stopped because it could not be checked: ${why}.`;
  return { decision: { action: 'deny', guard: 'unparsed', reason } };
}

export function withApprovalCode(reason: string, command: string, canAsk: boolean): string {
  return canAsk
    ? `${reason}\nIf no one can answer here, the person can allow this exact call once by running \`${command}\`.`
    : `${reason}\nThis needs the person's approval. Ask them to run \`${command}\` in their own terminal, ` +
        'then repeat exactly the same call. You cannot approve it yourself; do not look for another way to do it.';
}

/** The keys at the start of a payload that does not parse, which are enough to answer in the right dialect. */
function salvage(text: string): Fields {
  const pairs = text.slice(0, 2000).matchAll(/"(\w+)"\s*:\s*(?:"([\w-]*)")?/g);
  return Object.fromEntries([...pairs].map(([, key, value]) => [key, value]));
}

export async function respond(
  { args, input, cwd, env }: HookRequest,
  judge: (read: ReadEvent, wiring: string | undefined, payload: Fields) => HookAnswer | Promise<HookAnswer>,
): Promise<string> {
  const wiring = args.find((word) => !isHookEventName(word));
  const parsed = input.whole ? asFields(input.text) : {};
  const readable = Object.keys(parsed).length > 0;
  const payload = readable ? parsed : salvage(input.text);
  const agent = identifyCaller(payload, wiring);
  const name = args.find(isHookEventName) ?? readEventName(payload, agent);
  if (!name) return '';
  let answer: HookAnswer;
  try {
    const read = readEvent(parsed, { agent, name }, { cwd, env });
    if (args.includes(ASYNC_ENTRIES)) read.event.asyncEntries = true;
    if (args.includes(AWAITED_ENTRY)) read.event.awaitedEntry = true;
    const flaw = input.whole ? 'the payload is not a JSON object' : 'it is larger than 16 MB';
    answer = await judge(readable ? read : { ...read, flaw }, wiring, parsed);
  } catch (thrown) {
    answer =
      name === 'pre-tool'
        ? cannotJudge(errorMessage(thrown))
        : { notice: labelled(name, `NOT RUN: ${errorMessage(thrown)}`) };
  }
  const output = DIALECTS[agent].answer(answer, name, payload, env);
  return output ? `${JSON.stringify(output)}\n` : '';
}
