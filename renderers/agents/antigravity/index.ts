import { HOOK_TIMEOUT_SECONDS } from '../../../core/hooks/events.ts';
import { WIRED } from '../../../core/repo/outputs.ts';
import type { Subagent } from '../../../core/sources/model.ts';
import { oneLine } from '../../../core/text.ts';
import { field, yamlLines } from '../../writing/front-matter.ts';
import { joinGlobs } from '../../writing/globs.ts';
import { hookTable, type EventNames } from '../../writing/hook-wiring.ts';
import type { Loading, Renderer } from '../../model.ts';
import { markdownSubagent, plainToolNames } from '../../subagents.ts';
import { antigravityMcp } from './mcp.ts';

const MAX_BYTES = 24_000;
const TRIGGERS = { always: 'always_on', scoped: 'glob', 'on-request': 'model_decision' };

/** Its tools, each with the one of Claude Code's that grants it. */
const TOOLS = {
  view_file: 'Read',
  list_dir: 'Glob',
  find_by_name: 'Glob',
  grep_search: 'Grep',
  run_command: 'Bash',
  write_to_file: 'Write',
  replace_file_content: 'Edit',
  multi_replace_file_content: 'Edit',
  read_url_content: 'WebFetch',
  search_web: 'WebSearch',
};

function ownTools(subagent: Subagent): string[] | undefined {
  const allowed = plainToolNames(subagent);
  return allowed && Object.entries(TOOLS).flatMap(([own, tool]) => (allowed.includes(tool) ? [own] : []));
}

const EVENTS: EventNames = {
  SessionStart: 'session-start',
  PreInvocation: 'prompt',
  PreToolUse: 'pre-tool',
  PostToolUse: 'post-tool',
  Stop: 'stop',
};

function loading(frontMatter: string): Loading {
  const trigger = field(frontMatter, 'trigger');
  if (trigger.includes(TRIGGERS.always)) return 'always';
  return /glob|model_decision/.test(trigger) ? 'when-needed' : 'never';
}

export const antigravity: Renderer = {
  reads: [
    { path: 'AGENTS.md', maxBytes: MAX_BYTES },
    { path: 'GEMINI.md', maxBytes: MAX_BYTES },
    { path: '.agents/rules', folder: { suffix: '.md', subfolders: false }, loading, maxBytes: MAX_BYTES },
  ],
  ruleFiles: {
    path: (owner, name) => `.agents/rules/${owner}.${name}.md`,
    modes: ['always', 'scoped', 'on-request'],
    frontMatter: ({ name, mode, description, globs }) =>
      yamlLines({
        trigger: TRIGGERS[mode],
        description: oneLine(description ?? name),
        globs: mode === 'scoped' ? joinGlobs(globs) : undefined,
      }),
  },
  skillFolders: ['.agents/skills'],
  subagent: (subagent) =>
    markdownSubagent(`.agents/agents/${subagent.name}.md`, subagent, {
      tools: ownTools(subagent),
      ...subagent.vendor.antigravity,
    }),
  mcp: antigravityMcp,
  hooks() {
    const value = hookTable(EVENTS, (event) => {
      // Hooks start in .agents/, and on Windows quotes would reach Node as part of the path.
      const command = `node ../${WIRED.hook} antigravity ${event}`;
      const handler = { type: 'command', command, timeout: HOOK_TIMEOUT_SECONDS[event] };
      // Tool events take matcher groups and the others a flat list; the wrong nesting voids the file.
      return event.endsWith('-tool') ? { matcher: '*', hooks: [handler] } : handler;
    });
    return { kind: 'json', entries: [{ mode: 'value', at: ['valox'], value }] };
  },
};
