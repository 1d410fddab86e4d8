// A session as text for the judge, in which a quotation can be traced back to its event.
import type { TranscriptEvent } from '../../core/transcripts/model.ts';
import { callText, excerpt } from '../transcripts/excerpt.ts';
import type { FoundSession } from '../transcripts/find.ts';
import { sessionEvents } from '../transcripts/read.ts';
import { SeenSet } from '../transcripts/seen.ts';
import { emptyStats } from '../transcripts/stats.ts';

const LENGTHS = { message: 4000, call: 4000, written: 1500, output: 600, half: 50_000 };

export interface Trace {
  text: string;
  /** The event in which a quotation starts; undefined when the session does not hold those words. */
  find(quote: string): TranscriptEvent | undefined;
}

function render(event: TranscriptEvent): string {
  const who = event.subagent ? 'subagent' : 'agent';
  if (event.kind !== 'call') {
    const speaker = event.kind === 'reply' ? who : event.subagent ? 'task for subagent' : 'user';
    return `${speaker}: ${excerpt(event.text, LENGTHS.message)}`;
  }
  const { call, outcome, result } = event;
  const written = call.kind === 'edit' ? call.changes.map(({ added }) => added ?? '').join('\n') : '';
  const lines = [`${who} calls: ${excerpt(callText(call), LENGTHS.call)}`, excerpt(written, LENGTHS.written)];
  return [...lines, `outcome ${outcome}: ${excerpt(result?.output ?? '', LENGTHS.output)}`].filter(Boolean).join('\n');
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Of a long session, the start and the end: the task, and what the agent finally said. */
export function readTrace(session: FoundSession, since: number): Trace {
  type Piece = { event: TranscriptEvent; text: string };
  const [head, tail]: [Piece[], Piece[]] = [[], []];
  let [headLength, tailLength, isCut] = [0, 0, false];
  const next = sessionEvents(session, new SeenSet(), emptyStats());
  for (let event = next(); event; event = next()) {
    if (event.time < since) continue;
    const text = render(event);
    (headLength < LENGTHS.half ? head : tail).push({ event, text });
    if (headLength < LENGTHS.half) headLength += text.length;
    else tailLength += text.length;
    for (; tailLength > LENGTHS.half; isCut = true) tailLength -= tail.shift()!.text.length;
  }
  const pieces = [...head, ...tail];
  const texts = (part: Piece[]): string[] => part.map(({ text }) => text);
  return {
    text: [...texts(head), ...(isCut ? ['[the middle is left out]'] : []), ...texts(tail)].join('\n'),
    find(quote) {
      const flat = texts(pieces).map(squeezed);
      let at = flat.join(' ').indexOf(squeezed(quote));
      return at < 0 ? undefined : pieces.find((_, position) => (at -= flat[position]!.length + 1) < 0)?.event;
    },
  };
}
