// The kinds of tool that agents share. Each reads every agent's spelling of an argument, since agents borrow each
// other's tool names but keep their own keys.
import type { FileChange, Shell, ToolCall } from '../../core/hooks/events.ts';
import type { Os } from '../../core/computer.ts';
import { asFields, listAt, PayloadError, requiredText, textAt, textsAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { isPatch, patchChanges } from './patch.ts';

export type ToolReader = (tool: string, input: Fields, os: Os) => ToolCall;

/** An agent's tool call, by its name and arguments. Throws a PayloadError where they do not say what it does. */
export type ToolCallOf = (tool: string, input: unknown, os: Os) => ToolCall;

const PATH = ['file_path', 'path', 'filePath', 'target_file', 'notebook_path', 'AbsolutePath', 'TargetFile'];
const ADDED = ['new_string', 'new_str', 'newString', 'new_source', 'code', 'ReplacementContent'];
const REMOVED = ['old_string', 'old_str', 'oldString', 'TargetContent'];

function readCommand(input: Fields): string {
  const value = input.command ?? input.cmd ?? input.CommandLine;
  if (typeof value === 'string') return value;
  if (!Array.isArray(value) || !value.every((word) => typeof word === 'string')) {
    throw new PayloadError('it has no "command"');
  }
  return value.map((word: string) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
}

export function runsIn(shell: Shell): ToolReader {
  return (tool, input) => {
    const flags = [input.run_in_background, input.background, input.is_background, input.isBackground, input.detach];
    const background = flags.includes(true) || input.mode === 'async' || /^monitor$/i.test(tool);
    return { tool, kind: 'shell', shell, command: readCommand(input), ...(background && { background }) };
  };
}

/** A tool that runs the machine's usual shell, whatever the tool is called. */
export const runs: ToolReader = (tool, input, os) => {
  const call = runsIn('bash')(tool, input, os);
  if (os === 'posix' || call.kind !== 'shell' || Array.isArray(input.command)) return call;
  return { ...call, shell: 'powershell', shellGuessed: true };
};

export const reads: ToolReader = (tool, input) => {
  const paths = textsAt(input, ...PATH, 'paths', 'File');
  if (paths.length === 0) throw new PayloadError('it names no file');
  return { tool, kind: 'read', paths };
};

/** `byDefault` is whether the tool prints the matching lines when no `output_mode` is given. */
export function searches(byDefault: boolean): ToolReader {
  return (tool, input) => ({
    tool,
    kind: 'search',
    paths: textsAt(input, ...PATH, 'paths', 'SearchPath'),
    pattern: textAt(input, 'pattern', 'query', 'Query'),
    glob: textsAt(input, 'glob', 'includePattern', 'Includes').join(',') || undefined,
    showsContent: input.output_mode ? input.output_mode === 'content' : byDefault,
  });
}

export const lists: ToolReader = (tool, input) => ({
  tool,
  kind: 'search',
  paths: textsAt(input, ...PATH, 'paths', 'target_directory', 'DirectoryPath', 'SearchDirectory'),
  glob: textAt(input, 'pattern', 'glob_pattern', 'Pattern'),
  showsContent: false,
});

export const writes: ToolReader = (tool, input) => {
  const added = textAt(input, 'content', 'contents', 'file_text', 'CodeContent') ?? '';
  return { tool, kind: 'edit', changes: [{ path: requiredText(input, ...PATH), action: 'write', added }] };
};

export const edits: ToolReader = (tool, input) => {
  const parts = ['edits', 'replacements', 'ReplacementChunks'].flatMap((key) => listAt(input, key));
  const changes = (parts.length > 0 ? parts : [input]).map((part): FileChange => ({
    path: textAt(part, ...PATH) ?? requiredText(input, ...PATH),
    action: 'edit',
    added: textAt(part, ...ADDED) ?? '',
    removed: textAt(part, ...REMOVED) ?? '',
  }));
  return { tool, kind: 'edit', changes };
};

export const deletes: ToolReader = (tool, input) => ({
  tool,
  kind: 'edit',
  changes: [{ path: requiredText(input, ...PATH), action: 'delete' }],
});

export const patches: ToolReader = (tool, input) => {
  const changes = patchChanges(requiredText(input, 'command', 'input', 'patch'));
  if (changes.length === 0) throw new PayloadError('its patch names no file');
  return { tool, kind: 'edit', changes };
};

export const fetches: ToolReader = (tool, input) => ({ tool, kind: 'fetch', url: requiredText(input, 'url', 'Url') });

export const spawns: ToolReader = (tool, input) => ({
  tool,
  kind: 'spawn',
  subagent: textAt(input, 'subagent_type', 'agent_type', 'agentName'),
  prompt: textAt(input, 'prompt', 'message'),
});

/** Claude Code's names. Other agents use them too, or list them as aliases. */
const COMMON_TOOLS: Record<string, ToolReader> = {
  Bash: runsIn('bash'),
  PowerShell: runsIn('powershell'),
  Read: reads,
  Grep: searches(true),
  Glob: lists,
  Write: writes,
  Edit: edits,
  MultiEdit: edits,
  NotebookEdit: edits,
  apply_patch: patches,
  WebFetch: fetches,
  Agent: spawns,
  Task: spawns,
};

export function mcpCall(tool: string, server: string, name: string, input: Fields): ToolCall {
  return { tool, kind: 'mcp', server, name, input };
}

/** `unlisted` reads the tools whose names are not fixed, such as an MCP server's. */
export function toolTable(
  own: Record<string, ToolReader>,
  unlisted?: (...args: Parameters<ToolReader>) => ToolCall | undefined,
): ToolCallOf {
  return (tool, given, os) => {
    if (typeof given === 'string' && isPatch(given)) return patches(tool, { patch: given }, os);
    const input = asFields(given);
    const reader = [own, COMMON_TOOLS].find((table) => Object.hasOwn(table, tool))?.[tool];
    if (reader) return reader(tool, input, os);
    const [prefix, server, ...name] = tool.split('__');
    if (prefix === 'mcp' && server && name.length > 0) return mcpCall(tool, server, name.join('__'), input);
    return unlisted?.(tool, input, os) ?? { tool, kind: 'other', input };
  };
}
