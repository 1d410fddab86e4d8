import type { HeadlessProtocol } from '../protocol.ts';
import { codexLauncher } from './launch.ts';
import { codexSide } from './payloads.ts';
import { codexScript } from './script.ts';
import { codexTranscript } from './transcript.ts';
import { codexTrust } from './trust.ts';

export const codex: HeadlessProtocol = {
  side: codexSide,
  launcher: codexLauncher,
  script: codexScript,
  transcript: codexTranscript,
  trust: codexTrust,
};
