import type { ToolCall } from '../../core/hook-events.ts';
import { notBuilt } from '../../core/not-built.ts';
import type { Effect, Place } from './model.ts';

/** What a call would do. Never throws: what cannot be understood becomes an `unparsed` effect. */
export function effectsOf(call: ToolCall, place: Place): Effect[] {
  return notBuilt(call, place);
}
