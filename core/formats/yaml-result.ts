import { error, type Finding } from '../findings.ts';
import { fields } from './records.ts';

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

/** An error if the file says that it has a later format than `version`. */
export function newerFormat(value: unknown, version: number, path: string): Finding | undefined {
  const stated = Number(fields(value).version);
  const message = `The file has format version ${stated}; this Valox reads version ${version}.`;
  return stated > version ? error('newer-format', message, { path, fix: 'Use a newer Valox.' }) : undefined;
}

/** The comment after a plain value, if it is more likely the rest of the text, as in `Fix #12`. */
export function cutText(plain: ReturnType<ParsedYaml['plainAt']>): string | undefined {
  return /^#[^#\s]/.test(plain?.comment ?? '') ? plain?.comment : undefined;
}

export const CUT_TEXT_FIX = 'Put the whole text in quotes. For a real comment, put a space after "#".';
