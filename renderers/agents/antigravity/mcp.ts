import { isLocal } from '../../../core/mcp/model.ts';
import { plainEntry, readCommon } from '../../mcp/common-form.ts';
import type { McpForm } from '../../mcp/model.ts';
import { cannotFillIn, holdsReference, referencesInLaunch, withoutReferences } from '../../mcp/unexpanded.ts';

const FIX = 'Have the server read the value itself, or set it up in Antigravity by hand, outside the repo.';

export const antigravityMcp: McpForm = {
  key: 'mcpServers',
  write(connection) {
    const fatal = referencesInLaunch(connection, FIX);
    if (fatal.length > 0) return { limits: fatal };
    const table = isLocal(connection) ? connection.env : connection.headers;
    const limits = Object.entries(table)
      .filter(([, text]) => holdsReference(text))
      .map(([name, text]) => cannotFillIn(text, name, FIX));
    if (isLocal(connection)) return { entry: plainEntry({ ...connection, env: withoutReferences(table) }), limits };
    const { url: _, ...rest } = plainEntry({ url: '', headers: withoutReferences(table) });
    return { entry: { serverUrl: connection.url, ...rest }, limits };
  },
  read: ({ serverUrl, ...entry }) => readCommon({ url: serverUrl, ...entry }),
};
