// Short ways to write the rows of a table. The commands are data: nothing here is ever run.
import type { Shell } from '../../core/hooks/events.ts';
import type { GuardCase } from './case.ts';

export type CaseRow = Partial<GuardCase>;

/** Calls on which a guard must fire, and lookalikes on which it must not. */
export interface GuardTable {
  fires: CaseRow[];
  passes: CaseRow[];
}

/** One command to a line, with backslashes as typed. */
function commandRows(shell: Shell): (text: TemplateStringsArray, ...values: string[]) => CaseRow[] {
  return (text, ...values) =>
    String.raw(text, ...values)
      .trim()
      .split('\n')
      .map((line) => ({ shell, command: line.trim() }));
}

export const bash = commandRows('bash');
export const powershell = commandRows('powershell');
export const cmd = commandRows('cmd');

export const script = (shell: Shell, ...lines: string[]): CaseRow => ({ shell, command: lines.join('\n') });

const absolute = (path: string): string => (/^(\/|[A-Z]:)/.test(path) ? path : `/home/dev/project/${path}`);

export const read = (...paths: string[]): CaseRow[] => paths.map((path) => ({ tool: 'read', path: absolute(path) }));
export const write = (...paths: string[]): CaseRow[] => paths.map((path) => ({ tool: 'write', path: absolute(path) }));
export const fetches = (...urls: string[]): CaseRow[] => urls.map((url) => ({ tool: 'fetch', url }));

export function edit(path: string, removed: string = 'old', added: string = 'new'): CaseRow {
  return { tool: 'edit', path: absolute(path), removed, added };
}

export function mcp(server: string, name: string, input: Record<string, unknown> = {}): CaseRow {
  return { tool: 'mcp', server, name, input };
}

/** For rows where another guard decides the outcome. */
export const asked = (...rows: CaseRow[]): CaseRow[] => rows.map((row) => ({ ...row, expect: 'ask' }));
