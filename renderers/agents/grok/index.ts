import { HOOK_TIMEOUT_SECONDS } from '../../../core/hooks/events.ts';
import { formatJson } from '../../../core/formats/json.ts';
import { COMMON_EVENTS, hookCommand, hookTable } from '../../writing/hook-wiring.ts';
import type { ReadingPlace, Renderer } from '../../model.ts';
import { markdownSubagent, plainToolNames } from '../../subagents.ts';
import { grokMcp } from './mcp.ts';

export const grok: Renderer = {
  reads: [
    ...['AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'].map((path): ReadingPlace => ({ path })),
    ...['.grok/rules', '.claude/rules', '.cursor/rules'].map((path): ReadingPlace => ({
      path,
      folder: { suffix: '.md', subfolders: false },
    })),
  ],
  ruleFiles: {
    path: (owner, name) => `.grok/rules/${owner}.${name}.md`,
    // Grok ignores globs, so a scoped file would always be on.
    modes: ['always'],
    frontMatter: () => [],
    skipsIgnored: true,
  },
  skillFolders: ['.agents/skills', '.grok/skills', '.claude/skills', '.cursor/skills'],
  subagent: (subagent) =>
    markdownSubagent(`.grok/agents/${subagent.name}.md`, subagent, {
      // Grok takes an empty list for all tools.
      tools: plainToolNames(subagent)?.join(', ').replace(/^$/, 'TodoWrite'),
      ...subagent.vendor.grok,
    }),
  mcp: grokMcp,
  hooks() {
    const hooks = hookTable({ ...COMMON_EVENTS, PostToolUseFailure: 'post-tool' }, (event) => ({
      hooks: [{ type: 'command', command: hookCommand('grok', event), timeout: HOOK_TIMEOUT_SECONDS[event] }],
    }));
    return { kind: 'file', content: formatJson({ hooks }) };
  },
};
