import type { HeadlessProtocol } from '../protocol.ts';
import { opencodeLauncher } from './launch.ts';
import { opencodeSide } from './payloads.ts';
import { opencodeScript } from './script.ts';
import { opencodeTranscript } from './transcript.ts';

export const opencode: HeadlessProtocol = {
  side: opencodeSide,
  launcher: opencodeLauncher,
  script: opencodeScript,
  transcript: opencodeTranscript,
  trust: null,
};
