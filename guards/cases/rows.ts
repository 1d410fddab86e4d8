// Short ways to write the rows of a table. The commands are data: nothing here is ever run.
import type { Shell } from '../../core/hook-events.ts';
import type { GuardCase } from './case.ts';

export type Row = Partial<GuardCase>;

/** Calls on which a guard must fire, and lookalikes on which it must not. */
export interface GuardTable {
  fires: Row[];
  passes: Row[];
}

/** One command to a line, with backslashes as typed. */
function linesOf(shell: Shell): (text: TemplateStringsArray, ...values: string[]) => Row[] {
  return (text, ...values) =>
    String.raw(text, ...values)
      .trim()
      .split('\n')
      .map((line) => ({ shell, command: line.trim() }));
}

export const bash = linesOf('bash');
export const powershell = linesOf('powershell');
export const cmd = linesOf('cmd');

export const script = (shell: Shell, ...lines: string[]): Row => ({ shell, command: lines.join('\n') });

const absolute = (path: string): string => (/^(\/|[A-Z]:)/.test(path) ? path : `/home/dev/project/${path}`);

export const read = (...paths: string[]): Row[] => paths.map((path) => ({ tool: 'read', path: absolute(path) }));
export const write = (...paths: string[]): Row[] => paths.map((path) => ({ tool: 'write', path: absolute(path) }));
export const fetches = (...urls: string[]): Row[] => urls.map((url) => ({ tool: 'fetch', url }));

export function edit(path: string, removed: string = 'old', added: string = 'new'): Row {
  return { tool: 'edit', path: absolute(path), removed, added };
}

export function mcp(server: string, name: string, input: Record<string, unknown> = {}): Row {
  return { tool: 'mcp', server, name, input };
}

/** For rows where another guard decides the outcome. */
export const asked = (...rows: Row[]): Row[] => rows.map((row) => ({ ...row, expect: 'ask' }));
