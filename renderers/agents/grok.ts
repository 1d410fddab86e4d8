import { HOOK_TIMEOUT_SECONDS } from '../../core/hook-events.ts';
import { formatJson } from '../../core/json.ts';
import { WIRED } from '../../core/outputs.ts';
import { COMMON_EVENTS, hookTable } from '../hook-wiring.ts';
import type { Place, Renderer } from '../model.ts';
import { markdownSubagent, toolsOf } from '../subagents.ts';

export const grok: Renderer = {
  reads: [
    ...['AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'].map((path): Place => ({ path })),
    ...['.grok/rules', '.claude/rules', '.cursor/rules'].map((path): Place => ({
      path,
      folder: { suffix: '.md', subfolders: false },
    })),
  ],
  ruleFiles: {
    path: (owner, name) => `.grok/rules/${owner}.${name}.md`,
    // Grok ignores globs, so a scoped file would always be on.
    modes: ['always'],
    frontMatter: () => [],
  },
  skillFolders: ['.agents/skills', '.grok/skills', '.claude/skills', '.cursor/skills'],
  subagent: (subagent) =>
    markdownSubagent(`.grok/agents/${subagent.name}.md`, subagent, { tools: toolsOf(subagent)?.join(', ') }),
  hooks() {
    const hooks = hookTable({ ...COMMON_EVENTS, PostToolUseFailure: 'post-tool' }, (event) => ({
      hooks: [{ type: 'command', command: `node ${WIRED.hook} grok ${event}`, timeout: HOOK_TIMEOUT_SECONDS[event] }],
    }));
    return { kind: 'file', path: '.grok/hooks/valox.json', content: formatJson({ hooks }) };
  },
  manualSteps: ['trust this repo when it asks (or start it once with --trust): it loads no rules or hooks until then.'],
};
