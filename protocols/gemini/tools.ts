import {
  mcpCall,
  edits,
  lists,
  reads,
  runsIn,
  searches,
  spawns,
  toolTable,
  writes,
  type ToolReader,
} from '../common/tool-calls.ts';
import { textAt, textsAt } from '../fields.ts';

const shell: ToolReader = (tool, input, os) => runsIn(os === 'windows' ? 'powershell' : 'bash')(tool, input, os);

const grep: ToolReader = (tool, { pattern, dir_path, include_pattern, include, names_only }, os) =>
  searches(names_only !== true)(tool, { pattern, path: dir_path, glob: include_pattern ?? include }, os);

const list: ToolReader = (tool, input, os) => lists(tool, { path: input.dir_path, ...input }, os);

/** The addresses stand in a prompt. One that has none fetches nothing. */
const fetch: ToolReader = (tool, input) => {
  const inPrompt = textAt(input, 'prompt')?.match(/https?:\/\/\S+/gi) ?? [];
  const [url, ...moreUrls] = [...textsAt(input, 'url'), ...inPrompt];
  if (!url) return { tool, kind: 'other', input };
  return { tool, kind: 'fetch', url, ...(moreUrls.length > 0 && { moreUrls }) };
};

export const geminiToolCall = toolTable(
  {
    run_shell_command: shell,
    read_file: reads,
    read_many_files: (tool, input, os) => reads(tool, { paths: textsAt(input, 'include', 'paths') }, os),
    grep_search: grep,
    search_file_content: grep,
    glob: list,
    list_directory: list,
    write_file: writes,
    replace: edits,
    web_fetch: fetch,
    invoke_agent: (tool, { agent_name, prompt }, os) => spawns(tool, { agent_type: agent_name, prompt }, os),
  },
  (tool, input) => {
    const [, server, name] = /^mcp_([^_]+)_(.+)$/.exec(tool) ?? [];
    return server && name ? mcpCall(tool, server, name, input) : undefined;
  },
);
