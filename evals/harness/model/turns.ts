// What the model hears and says, whatever the wire.
import type { ScriptedCall } from '../../../protocols/script.ts';

export interface Message {
  /** `tool` is a tool's result. The model's own tool calls are left out. */
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  callId?: string;
}

export type Reply = { id: string } & ({ text: string } | { call: ScriptedCall });
