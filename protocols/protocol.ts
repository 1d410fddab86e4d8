import type { Finding } from '../core/findings.ts';
import type { TranscriptFormat } from '../core/transcripts/format.ts';
import type { AgentSide } from './agent-side.ts';
import type { Launcher } from './launcher.ts';
import type { ScriptDialect } from './script.ts';
import type { TrustQuestion } from './trust.ts';

/** All of an agent's protocol but its hook dialect, which is kept apart so that a hook call loads nothing else. */
export interface Protocol {
  side: AgentSide;
  /** Null where Valox cannot read its transcripts. */
  transcript: TranscriptFormat | null;
  /** Null where Valox cannot see its trust. An agent with no settings on this computer is not in use, and draws nothing. */
  trust: ((question: TrustQuestion) => Finding[]) | null;
}

export interface HeadlessProtocol extends Protocol {
  launcher: Launcher;
  script: ScriptDialect;
}
