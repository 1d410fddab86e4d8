import type { TranscriptFormat } from '../core/transcripts/format.ts';
import { claudeTranscript } from './claude/transcript.ts';
import { codexTranscript } from './codex/transcript.ts';
import { copilotTranscript } from './copilot/transcript.ts';
import { cursorTranscript } from './cursor/transcript.ts';
import { grokTranscript } from './grok/transcript.ts';

export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [
  claudeTranscript,
  codexTranscript,
  grokTranscript,
  copilotTranscript,
  cursorTranscript,
];
