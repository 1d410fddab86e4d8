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
import { textAt } from '../fields.ts';

/** Opens the error of a call that the plugin stopped, which is all that a transcript keeps of that. */
export const BLOCKED_PREFIX = 'Blocked by a hook. ';

/** They touch nothing but the session. */
export const HOUSEKEEPING_TOOLS = ['todowrite', 'todoread', 'question', 'invalid', 'plan_enter', 'plan_exit'];

/** Once such a call has succeeded, no check has any use for it. */
export const READING_TOOLS = ['read', 'grep', 'glob', 'list'];

/** The tool is called `bash` whichever shell runs it. `shell` is the one that the person chose, if any. */
const runsInChosenShell: ToolReader = (tool, input, os) => {
  const name = /(\w+)(\.exe)?$/.exec(textAt(input, 'shell')?.toLowerCase() ?? '')?.[1] ?? '';
  if (name === 'cmd') return runsIn('cmd')(tool, input, os);
  if (name === 'pwsh' || name === 'powershell') return runsIn('powershell')(tool, input, os);
  return (/^(ba|da|k|z)?sh$/.test(name) ? runsIn('bash') : runs)(tool, input, os);
};

const patchesText: ToolReader = (tool, input, os) => patches(tool, { patch: input.patchText }, os);
const other: ToolReader = (tool, input) => ({ tool, kind: 'other', input });

const OWN_TOOLS: Record<string, ToolReader> = {
  bash: runsInChosenShell,
  read: reads,
  grep: (tool, input, os) => searches(true)(tool, { ...input, glob: input.include, output_mode: undefined }, os),
  glob: lists,
  list: lists,
  write: writes,
  edit: edits,
  multiedit: edits,
  apply_patch: patchesText,
  patch: patchesText,
  webfetch: fetches,
  task: spawns,
  ...Object.fromEntries(
    [...HOUSEKEEPING_TOOLS, 'list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'].map((name) => [
      name,
      other,
    ]),
  ),
};

/** An MCP tool is `server_tool`, and either part may hold underscores. Only the servers' names tell where one ends. */
export function withServerMarked(tool: string, servers: readonly string[]): string {
  const prefix = (server: string): string => `${server.replace(/[^\w-]/g, '_')}_`;
  const [server] = servers.filter((each) => tool.startsWith(prefix(each))).sort((a, b) => b.length - a.length);
  return server && !Object.hasOwn(OWN_TOOLS, tool) ? `mcp__${server}__${tool.slice(prefix(server).length)}` : tool;
}

export const opencodeToolCall = toolTable(OWN_TOOLS, (tool, input) => {
  const [, server, name] = /^([^_]+)_(.+)$/.exec(tool) ?? [];
  return server && name ? mcpCall(tool, server, name, input) : undefined;
});
