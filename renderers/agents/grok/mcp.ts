import { readCommon, writePlain } from '../../mcp/common-form.ts';
import type { McpForm } from '../../mcp/model.ts';

/** Grok also reads the files of Claude Code and Cursor, but not in every session, so it gets its own. */
export const grokMcp: McpForm = {
  key: 'mcp_servers',
  write: writePlain,
  read: readCommon,
};
