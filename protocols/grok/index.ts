import type { HeadlessProtocol } from '../protocol.ts';
import { grokLauncher } from './launch.ts';
import { grokSide } from './payloads.ts';
import { grokScript } from './script.ts';
import { grokTranscript } from './transcript.ts';
import { grokTrust } from './trust.ts';

export const grok: HeadlessProtocol = {
  side: grokSide,
  launcher: grokLauncher,
  script: grokScript,
  transcript: grokTranscript,
  trust: grokTrust,
};
