import { warning } from '../../../core/findings.ts';
import { TYPED_FORM } from '../../mcp/common-form.ts';
import type { McpForm } from '../../mcp/model.ts';
import { readSettings } from '../../reading/settings.ts';
import { CLAUDE_SETTINGS } from './settings.ts';

export const claudeMcp: McpForm = {
  ...TYPED_FORM,
  plainJsonOnly: true,
  personalKeysFor: (root) => ['projects', root.replaceAll('\\', '/'), 'mcpServers'],
  blockers(repo, names) {
    const disabled = [readSettings(repo, CLAUDE_SETTINGS).disabledMcpjsonServers].flat();
    return names
      .filter((name) => disabled.includes(name))
      .map((name) =>
        warning('mcp-disabled', `The MCP server ${name} is switched off for Claude Code.`, {
          path: CLAUDE_SETTINGS,
          fix: `Remove it from "disabledMcpjsonServers", or exclude mcp/${name} in the project's project.yaml.`,
        }),
      );
  },
};
