import type { ToolCall } from '../../core/hooks/events.ts';
import type { Os } from '../../core/computer.ts';
import { asFields, PayloadError } from '../fields.ts';
import type { ToolCallOf } from './tool-calls.ts';

/** Reads a transcript's calls as the hook reads live ones. One with arguments missing, which the agent refused, does nothing. */
export function recordedCalls(toolCallOf: ToolCallOf): (tool: unknown, input: unknown, os: Os) => ToolCall {
  return (name, input, os) => {
    const tool = typeof name === 'string' ? name : '';
    try {
      return toolCallOf(tool, input, os);
    } catch (thrown) {
      if (!(thrown instanceof PayloadError)) throw thrown;
      return { tool, kind: 'other', input: asFields(input) };
    }
  };
}
