import { readCommon, writePlain } from '../../mcp/common-form.ts';
import type { McpForm } from '../../mcp/model.ts';

export const cursorMcp: McpForm = {
  key: 'mcpServers',
  // Cursor documents `${env:VAR}` and fills in `${VAR}` too. Grok reads this file, and knows only the second.
  write: writePlain,
  read: readCommon,
};
