import type { HeadlessProtocol } from '../protocol.ts';
import { claudeLauncher } from './launch.ts';
import { claudeSide } from './payloads.ts';
import { claudeScript } from './script.ts';
import { claudeTranscript } from './transcript.ts';
import { claudeTrust } from './trust.ts';

export const claude: HeadlessProtocol = {
  side: claudeSide,
  launcher: claudeLauncher,
  script: claudeScript,
  transcript: claudeTranscript,
  trust: claudeTrust,
};
