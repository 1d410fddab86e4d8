import type { Os } from '../../core/machine.ts';

/** Where a call runs. Paths in effects are absolute and use forward slashes, on Windows too (`C:/Users/dev`). */
export interface Place {
  os: Os;
  cwd: string;
  home: string;
}

/** One thing that a tool call would do. */
export type Effect =
  | { kind: 'run'; program: string; args: string[]; cwd: string }
  | { kind: 'read'; path: string }
  | { kind: 'write'; path: string; added?: string; removed?: string }
  | { kind: 'delete'; path: string; recursive: boolean }
  | { kind: 'connect'; host: string }
  | { kind: 'mcp'; server: string; name: string; input: Record<string, unknown> }
  | { kind: 'unparsed'; reason: string };
