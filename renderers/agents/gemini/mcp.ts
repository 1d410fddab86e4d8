import { isLocal } from '../../../core/mcp/model.ts';
import { readCommon, TYPED_FORM, writePlain } from '../../mcp/common-form.ts';
import type { McpForm } from '../../mcp/model.ts';

export const geminiMcp: McpForm = {
  key: 'mcpServers',
  // With no `type`, it tries each transport in turn.
  write: (connection) => (isLocal(connection) ? writePlain : TYPED_FORM.write)(connection),
  // `"trust": false` is the default, so a source loses nothing without it.
  read: ({ httpUrl, trust, ...entry }) =>
    readCommon({ ...entry, ...(httpUrl ? { url: httpUrl, type: 'http' } : {}), ...(trust ? { trust } : {}) }),
};
