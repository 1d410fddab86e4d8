import type { Protocol } from '../protocol.ts';
import { antigravitySide } from './payloads.ts';

export const antigravity: Protocol = {
  side: antigravitySide,
  transcript: null,
  trust: null,
};
