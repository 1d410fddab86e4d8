import { isLocal } from '../../../core/mcp/model.ts';
import { readCommon, TYPED_FORM, writePlain } from '../../mcp/common-form.ts';
import type { McpForm } from '../../mcp/model.ts';

export const geminiMcp: McpForm = {
  key: 'mcpServers',
  // With no `type`, it tries each transport in turn.
  write: (connection) => (isLocal(connection) ? writePlain : TYPED_FORM.write)(connection),
  read: ({ httpUrl, ...entry }) => readCommon(httpUrl ? { ...entry, url: httpUrl, type: 'http' } : entry),
};
