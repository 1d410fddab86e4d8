import type { Protocol } from '../protocol.ts';
import { cursorSide } from './payloads.ts';
import { cursorTranscript } from './transcript.ts';

export const cursor: Protocol = {
  side: cursorSide,
  transcript: cursorTranscript,
  trust: null,
};
