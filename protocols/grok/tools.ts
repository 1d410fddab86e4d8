import { asFields, textAt } from '../fields.ts';
import { isRecord } from '../../core/formats/records.ts';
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
} from '../common/tool-calls.ts';

export const grokToolCall = toolTable(
  {
    run_terminal_command: runs,
    run_terminal_cmd: runs,
    monitor: runs,
    read_file: reads,
    grep: searches(true),
    list_dir: lists,
    write: writes,
    search_replace: edits,
    web_fetch: fetches,
    spawn_subagent: spawns,
  },
  (tool, input) => {
    // An MCP tool is `server__name`, called through a dispatcher that wraps its arguments.
    const wrapped = isRecord(input.tool_input) ? textAt(input, 'tool_name') : undefined;
    const [server = '', ...name] = (wrapped ?? tool).split('__');
    if (name.length === 0) return undefined;
    return mcpCall(tool, server, name.join('__'), wrapped ? asFields(input.tool_input) : input);
  },
);
