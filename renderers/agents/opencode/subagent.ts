// A key that OpenCode does not know goes to the model's provider, and a known one in another form stops it from starting.
import type { FrontMatter } from '../../../core/formats/front-matter.ts';
import { fields, isRecord, type Fields } from '../../../core/formats/records.ts';
import type { FileOutput } from '../../../core/repo/outputs.ts';
import { openingWords } from '../../../core/sources/document.ts';
import type { Subagent } from '../../../core/sources/model.ts';
import { allowsTool } from '../../../core/subagents/tools.ts';
import { markdownSubagent } from '../../subagents.ts';

/** Its permissions, each with the tools that it covers. Finer limits are held by the hook. */
const PERMISSIONS: Record<string, string[]> = {
  edit: ['Edit', 'Write'],
  bash: ['Bash'],
  webfetch: ['WebFetch'],
  websearch: ['WebSearch'],
};

const readPermissions = (given: unknown): Fields => (typeof given === 'string' ? { '*': given } : fields(given));

export function opencodeSubagent(subagent: Subagent): FileOutput {
  const { permission: own, ...rest } = fields(subagent.vendor.opencode);
  const denied = Object.entries(PERMISSIONS)
    .filter(([, tools]) => !tools.some((tool) => allowsTool(subagent, tool)))
    .map(([name]) => [name, 'deny']);
  const permission: Fields = { ...Object.fromEntries(denied), ...readPermissions(own) };
  return markdownSubagent(`.opencode/agents/${subagent.name}.md`, subagent, {
    mode: 'subagent',
    permission: Object.keys(permission).length > 0 ? permission : undefined,
    ...rest,
  });
}

/** Whether a setting of `tools` or `permission` turns the whole tool off. */
const isOff = (value: unknown): boolean => value === false || value === 'deny';

/** Other agents get its limits by Claude Code's names. OpenCode gets all as it was written. */
export function subagentSource({ data, body }: FrontMatter): Fields | string {
  const { description = openingWords(body), name, ...own } = data;
  if (own.mode === 'primary') return 'It is a primary agent of OpenCode, and no subagent.';
  if (own.disable === true) return 'It is disabled.';
  // Such a file was written for Claude Code, and stops OpenCode from starting.
  if (own.tools !== undefined && !isRecord(own.tools)) {
    const { mode: _mode, ...rest } = data;
    return rest;
  }
  const settings = { ...fields(own.tools), ...readPermissions(own.permission) };
  const isDenied = (tool: string, permission: string): boolean =>
    isOff(settings[tool.toLowerCase()] ?? settings[permission] ?? settings['*']);
  const denied = Object.entries(PERMISSIONS).flatMap(([permission, tools]) =>
    tools.filter((tool) => isDenied(tool, permission)),
  );
  return {
    name,
    description,
    disallowedTools: denied.length > 0 ? denied : undefined,
    opencode: { mode: 'all', ...own },
  };
}
