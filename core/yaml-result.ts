import { error, type Finding } from './findings.ts';

export interface ParsedYaml {
  /** Undefined when there are findings, and null for an empty document. */
  value: unknown;
  findings: Finding[];
  /** The line of the value at a path of keys, or of its nearest parent. */
  lineOf: (keys: readonly (string | number)[]) => number | undefined;
  /** The value at a path of keys as it was typed, and the comment after it, unless it is in quotes or a block. */
  plainAt: (keys: readonly (string | number)[]) => { text: string; comment?: string } | undefined;
}

export function refusedYaml(path: string, message: string, line?: number, fix?: string): ParsedYaml {
  return {
    value: undefined,
    findings: [error('invalid-yaml', message, { path, line, fix })],
    lineOf: () => undefined,
    plainAt: () => undefined,
  };
}
