import type { CallOutcome, TranscriptEvent } from '../../core/transcripts/model.ts';
import { callText, excerpt } from '../transcripts/excerpt.ts';
import { locateEvent, type Session, type Sighting } from '../transcripts/scan.ts';

const QUOTE_LENGTH = 500;

/** Counts are always whole. These bound only what is quoted and linked, and with it the memory. */
export const KEPT = { groups: 1000, quotesInAll: 5000, quotesPerGroup: 3, sessionsPerGroup: 200 };

export interface QuotedEvent extends Sighting {
  /** From the transcript, with secrets redacted. */
  quote: string;
  outcome?: CallOutcome;
  reason: string;
}

export function quoteEvent(session: Session, event: TranscriptEvent, reason: string, quote?: string): QuotedEvent {
  const shown = quote ?? (event.kind === 'call' ? callText(event.call) : event.text);
  const outcome = event.kind === 'call' ? event.outcome : undefined;
  return {
    quote: excerpt(shown, QUOTE_LENGTH),
    outcome,
    reason: excerpt(reason, QUOTE_LENGTH),
    ...locateEvent(session, event),
  };
}

/** Repeats of one thing, across sessions. */
export interface Repeats {
  sessionCount: number;
  sessions: Pick<Sighting, 'agent' | 'session' | 'file' | 'project'>[];
}

/** Keeps what all the groups of a report quote and link within bounds. Sessions must come one after another. */
export class EvidenceKeeper {
  private quotes = 0;
  private readonly lastSession = new WeakMap<Repeats, Session>();

  add(group: Repeats, list: QuotedEvent[], session: Session, evidence: () => QuotedEvent): void {
    if (this.lastSession.get(group) !== session) {
      this.lastSession.set(group, session);
      const { agent, id, file, repo } = session;
      if (++group.sessionCount <= KEPT.sessionsPerGroup)
        group.sessions.push({ agent, session: id, file, project: repo?.name });
    }
    if (this.quotes >= KEPT.quotesInAll && list.length >= KEPT.quotesPerGroup) return;
    this.quotes++;
    list.push(evidence());
  }
}
