import type { HeadlessProtocol } from '../protocol.ts';
import { geminiLauncher } from './launch.ts';
import { geminiSide } from './payloads.ts';
import { geminiScript } from './script.ts';
import { geminiTranscript } from './transcript.ts';
import { geminiTrust } from './trust.ts';

export const gemini: HeadlessProtocol = {
  side: geminiSide,
  launcher: geminiLauncher,
  script: geminiScript,
  transcript: geminiTranscript,
  trust: geminiTrust,
};
