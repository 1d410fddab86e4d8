import { deletes, edits, fetches, mcpCall, runs, toolTable } from '../common/tool-calls.ts';

export const cursorToolCall = toolTable(
  { Shell: runs, StrReplace: edits, Delete: deletes, Fetch: fetches },
  // This spelling does not name the server.
  (tool, input) => (tool.startsWith('MCP:') ? mcpCall(tool, '', tool.slice('MCP:'.length), input) : undefined),
);
