import { asFields, textAt } from '../fields.ts';
import {
  edits,
  fetches,
  lists,
  mcpCall,
  reads,
  runs,
  searches,
  spawns,
  toolTable,
  writes,
  type ToolReader,
} from '../common/tool-calls.ts';

/** For the editors whose arguments are not documented: the file is in the one that is named for a file or a path. */
const editsNamedFile: ToolReader = (tool, input, os) =>
  edits(tool, { ...input, path: textAt(input, ...Object.keys(input).filter((key) => /(file|path)$/i.test(key))) }, os);

export const antigravityToolCall = toolTable(
  {
    run_command: runs,
    view_file: reads,
    view_file_outline: reads,
    view_code_item: reads,
    grep_search: searches(true),
    list_dir: lists,
    find_by_name: lists,
    write_to_file: writes,
    replace_file_content: edits,
    multi_replace_file_content: edits,
    sed_file: editsNamedFile,
    notebook_edit: editsNamedFile,
    read_url_content: fetches,
    invoke_subagent: spawns,
    call_mcp_tool: (tool, input) =>
      mcpCall(tool, textAt(input, 'ServerName') ?? '', textAt(input, 'ToolName') ?? '', asFields(input.Arguments)),
  },
  (tool, input) => {
    const [, server, name] = /^mcp_([^_]+)_(.+)$/.exec(tool) ?? [];
    return server && name ? mcpCall(tool, server, name, input) : undefined;
  },
);
