import type { HeadlessProtocol } from '../protocol.ts';
import { copilotLauncher } from './launch.ts';
import { copilotSide } from './payloads.ts';
import { copilotScript } from './script.ts';
import { copilotTranscript } from './transcript.ts';

export const copilot: HeadlessProtocol = {
  side: copilotSide,
  launcher: copilotLauncher,
  script: copilotScript,
  transcript: copilotTranscript,
  trust: null,
};
