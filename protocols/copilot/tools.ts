import { textAt, textsAt } from '../fields.ts';
import { isPatch } from '../common/patch.ts';
import {
  edits,
  fetches,
  lists,
  mcpCall,
  patches,
  reads,
  runs,
  runsIn,
  searches,
  spawns,
  toolTable,
  writes,
  type ToolReader,
} from '../common/tool-calls.ts';

/** Which editing tool a model gets varies: one takes a patch, and one also views and creates, by its `command`. */
const editor: ToolReader = (tool, input, os) => {
  if (isPatch(textAt(input, 'input', 'patch') ?? '')) return patches(tool, input, os);
  return (input.command === 'view' ? reads : input.command === 'create' ? writes : edits)(tool, input, os);
};

export const copilotToolCall = toolTable(
  {
    // In Claude's envelope, the PowerShell tool is called Bash too.
    Bash: runs,
    bash: runsIn('bash'),
    powershell: runsIn('powershell'),
    view: reads,
    Grep: searches(false),
    grep: searches(false),
    rg: searches(false),
    glob: lists,
    create: writes,
    Edit: editor,
    edit: editor,
    str_replace_editor: editor,
    web_fetch: fetches,
    task: spawns,
    // VS Code's own engine.
    run_in_terminal: runs,
    runTerminalCommand: runs,
    read_file: reads,
    grep_search: searches(true),
    create_file: writes,
    replace_string_in_file: edits,
    multi_replace_string_in_file: edits,
    insert_edit_into_file: edits,
    fetch_webpage: (tool, input, os) => fetches(tool, { url: textsAt(input, 'urls')[0] ?? textAt(input, 'url') }, os),
    runSubagent: spawns,
  },
  (tool, input) => {
    // The CLI joins server and tool with a hyphen, which none of its own tools has; VS Code writes `mcp_server_tool`.
    const [, server, name] = /^mcp_([^_]+)_(.+)$/.exec(tool) ?? /^(.+)-([^-]+)$/.exec(tool) ?? [];
    return server && name ? mcpCall(tool, server, name, input) : undefined;
  },
);
