import { HOOK_TIMEOUT_SECONDS } from '../../../core/hooks/events.ts';
import { formatJson } from '../../../core/formats/json.ts';
import { field, narrows, quoted } from '../../writing/front-matter.ts';
import { joinGlobs } from '../../writing/globs.ts';
import { COMMON_EVENTS, hookCommand, hookTable } from '../../writing/hook-wiring.ts';
import type { Loading, Renderer } from '../../model.ts';
import { switchedOff } from '../../reading/settings.ts';
import { markdownSubagent, plainToolNames } from '../../subagents.ts';
import { copilotMcp } from './mcp.ts';

function loading(frontMatter: string): Loading {
  if (field(frontMatter, 'excludeAgent').includes('coding-agent')) return 'never';
  return narrows(field(frontMatter, 'applyTo') || field(frontMatter, 'paths')) ? 'when-needed' : 'always';
}

/** `mcp__db__query` is `db/query` here, and `mcp__db` is `db/*`. */
function withMcpPath(tool: string): string {
  const [prefix, server, ...name] = tool.split('__');
  return prefix === 'mcp' && server ? `${server}/${name.join('__') || '*'}` : tool;
}

export const copilot: Renderer = {
  reads: [
    { path: 'AGENTS.md', imports: 'again' },
    { path: 'CLAUDE.md', imports: 'again', mergesIdentical: true },
    { path: 'GEMINI.md', mergesIdentical: true },
    { path: '.github/copilot-instructions.md', mergesIdentical: true },
    { path: '.github/instructions', folder: { suffix: '.instructions.md', subfolders: true }, loading },
    { path: '.claude/rules', folder: { suffix: '.md', subfolders: true }, loading },
  ],
  ruleFiles: {
    path: (owner, name) => `.github/instructions/${owner}/${name}.instructions.md`,
    modes: ['always', 'scoped'],
    frontMatter: ({ mode, globs }) => [`applyTo: ${quoted(mode === 'scoped' ? joinGlobs(globs) : '**')}`],
  },
  skillFolders: ['.agents/skills', '.github/skills', '.claude/skills'],
  subagent: (subagent) =>
    markdownSubagent(`.github/agents/${subagent.name}.agent.md`, subagent, {
      tools: plainToolNames(subagent)?.map(withMcpPath),
      'include-custom-instructions': true,
      ...subagent.vendor.copilot,
    }),
  mcp: copilotMcp,
  hooks() {
    // Claude Code's spelling gets its richer payloads, but a subagent's start exists only in Copilot's own.
    const { SubagentStart: _, ...events } = COMMON_EVENTS;
    const hooks = hookTable({ ...events, subagentStart: 'subagent-start' }, (event) => ({
      type: 'command',
      command: hookCommand('copilot', event),
      timeoutSec: HOOK_TIMEOUT_SECONDS[event],
    }));
    return { kind: 'file', content: formatJson({ version: 1, hooks }) };
  },
  hookBlockers: (repo, local) =>
    switchedOff(repo, 'Copilot', [
      '.github/copilot/settings.json',
      '.claude/settings.json',
      ...(local ? ['.github/copilot/settings.local.json', '.claude/settings.local.json'] : []),
    ]),
};
