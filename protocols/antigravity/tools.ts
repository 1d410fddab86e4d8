import { asFields, textAt } from '../fields.ts';
import { edits, fetches, lists, mcpCall, reads, runs, searches, spawns, toolTable, writes } from '../tool-calls.ts';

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
