// The two shapes that a call takes in a Codex transcript: the model's request, and the finished item.
import { posix, win32 } from 'node:path';
import type { FileChange, Shell, ToolCall } from '../../core/hooks/events.ts';
import type { Os } from '../../core/computer.ts';
import { fields, parseFields, text, type Fields } from '../../core/formats/records.ts';
import type { Recorder } from '../../core/transcripts/recorder.ts';
import { recordedCalls } from '../common/recorded-call.ts';
import { codexToolCall } from './tools.ts';

export const codexCall = recordedCalls(codexToolCall);

export const REFUSAL =
  /^(?:Script error:\n)?(?:(?:Command|Tool call) blocked by PreToolUse hook|[^\n]{0,300}rejected by (?:the )?user)/;

export const SHELL_TOOLS = ['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec'];

function shellForProgram(program: string): Shell | undefined {
  const name = /([^\\/]+?)(?:\.exe)?$/i.exec(program.slice(-40))?.[1]?.toLowerCase() ?? '';
  if (name === 'pwsh' || name === 'powershell') return 'powershell';
  return name === 'cmd' ? 'cmd' : /^(?:ba|z|da)?sh$/.test(name) ? 'bash' : undefined;
}

/** A command as a string, or as the argument list that started its shell. */
export function commandCall(command: unknown, os: Os): ToolCall {
  const words = Array.isArray(command) ? command.flatMap((word) => text(word) ?? []) : [];
  const shell = /^[-/](?:l?c|command)$/i.test(words.at(-2) ?? '') ? shellForProgram(words[0] ?? '') : undefined;
  if (shell) return { tool: 'Bash', kind: 'shell', shell, command: words.at(-1) ?? '' };
  return codexCall('Bash', { command }, os);
}

export function requestedCall(request: Fields, os: Os): { call: ToolCall; workdir?: string } {
  const name =
    (text(request.namespace) ?? '').replace(/^(mcp__.*?)_*$/, '$1__') + (text(request.name) ?? 'local_shell');
  const input = parseFields(text(request.arguments)) ?? fields(request.action);
  if (SHELL_TOOLS.includes(name))
    return { call: commandCall(input.cmd ?? input.command, os), workdir: text(input.workdir) };
  if (name === 'apply_patch') return { call: codexCall(name, { command: request.input ?? input.input }, os) };
  return { call: codexCall(name, input, os) };
}

function changedLines(diff: string, mark: string): string {
  const lines = diff.split('\n').filter((line) => line.startsWith(mark));
  return lines.map((line) => line.slice(1)).join('\n');
}

export function fileChangeCall(changes: Fields): ToolCall {
  const described = Object.entries(changes).map(([path, value]): FileChange => {
    const { type, content, unified_diff: diff } = fields(value);
    if (type === 'delete') return { path, action: 'delete' };
    if (type === 'add') return { path, action: 'write', added: text(content) };
    const hunks = text(diff) ?? '';
    return { path, action: 'edit', added: changedLines(hunks, '+'), removed: changedLines(hunks, '-') };
  });
  return { tool: 'apply_patch', kind: 'edit', changes: described };
}

export function callFolder(workdir: string | undefined, { cwd, os }: Recorder): string | undefined {
  return workdir && cwd ? (os === 'windows' ? win32 : posix).resolve(cwd, workdir) : workdir;
}
