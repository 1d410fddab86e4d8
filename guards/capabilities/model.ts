import type { Effect, Mcp, Run } from '../effects/model.ts';

/** The command or MCP call that would use a capability. */
export type Use = Run | Mcp;

export interface BuiltInCapability {
  description: string;
  /** Each thing that the question must name, with the options or input fields that may hold it. */
  specifics?: Record<string, string[]>;
  /** `effects` are those of the whole call. */
  command?(run: Run, effects: readonly Effect[]): boolean;
  /** Both names are in lower case, with `_` between words. */
  tool?(server: string, name: string, call: Mcp): boolean;
  /** Specifics that a command gives by position or on its input. */
  implied?(run: Run): Record<string, string | undefined>;
}
