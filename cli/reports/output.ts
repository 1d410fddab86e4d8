// Everything that commands print passes through here, so no one else's text can drive the terminal.
import type { Finding } from '../../core/findings.ts';
import { printable } from '../../core/text.ts';
import { STDOUT, type Sink } from '../../host/terminal.ts';

const [RED, GREEN, YELLOW, CYAN] = [31, 32, 33, 36];
const COLOURS: [RegExp, number][] = [
  [/^error\b|\bFAIL\b|^ {4}-.*/g, RED],
  [/\bPASS\b|^ {4}\+.*/g, GREEN],
  [/^warning\b|\bNOT RUN\b/g, YELLOW],
  [/^ {2}fix:/g, CYAN],
];

export function allowsColour(): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

function colour(line: string): string {
  return COLOURS.reduce((text, [pattern, code]) => text.replace(pattern, `\x1b[${code}m$&\x1b[39m`), line);
}

export function printLines(lines: readonly string[], stream: Sink = STDOUT): void {
  if (lines.length === 0) return;
  const safe = printable(lines.join('\n')).split('\n');
  const coloured = stream.isTTY && allowsColour();
  stream.write(`${(coloured ? safe.map(colour) : safe).join('\n')}\n`);
}

export function printJson(value: object): void {
  // JSON.stringify leaves C1 and bidirectional controls raw; `printable` spells them as JSON escapes.
  STDOUT.write(`${printable(JSON.stringify(value, null, 2))}\n`);
}

export function findingLines({ severity, message, path, line, fix, diff }: Finding): string[] {
  const place = path ? `${path}${line ? `:${line}` : ''}: ` : '';
  return [
    `${severity}: ${place}${message}`,
    ...(diff ? diff.split('\n').map((text) => `    ${text}`) : []),
    ...(fix ? [`  fix: ${fix}`] : []),
  ];
}
