import { HOOK_TIMEOUT_SECONDS } from '../../../core/hooks/events.ts';
import { oneLine } from '../../../core/text.ts';
import { field } from '../../writing/front-matter.ts';
import { joinGlobs } from '../../writing/globs.ts';
import { hookCommand, hookItems, type EventNames } from '../../writing/hook-wiring.ts';
import type { Loading, ReadingPlace, Renderer } from '../../model.ts';
import { markdownSubagent } from '../../subagents.ts';
import { cursorMcp } from './mcp.ts';

const EVENTS: EventNames = {
  sessionStart: 'session-start',
  beforeSubmitPrompt: 'prompt',
  preToolUse: 'pre-tool',
  beforeShellExecution: 'pre-tool',
  beforeMCPExecution: 'pre-tool',
  postToolUse: 'post-tool',
  postToolUseFailure: 'post-tool',
  subagentStart: 'subagent-start',
  subagentStop: 'subagent-stop',
  // The stop event does not carry the reply.
  afterAgentResponse: 'stop',
  stop: 'stop',
};

/** Only the shell event can put a question, and only the MCP event names the server, so those calls are judged there. */
const OTHER_TOOLS = '^(?!Shell$|MCP:)';

/** Cursor reads front matter line by line, not as YAML: it decodes no escapes, and any `---` ends it. */
function bare(text: string): string {
  return oneLine(text).replace(/-{3,}/g, '--');
}

function loading(frontMatter: string): Loading {
  if (field(frontMatter, 'alwaysApply') === 'true') return 'always';
  return field(frontMatter, 'globs') || field(frontMatter, 'description') ? 'when-needed' : 'never';
}

export const cursor: Renderer = {
  reads: [
    ...['AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md'].map((path): ReadingPlace => ({
      path,
      mergesIdentical: true,
      maxBytes: 100_000,
    })),
    { path: '.cursor/rules', folder: { suffix: '.mdc', subfolders: true }, loading },
  ],
  ruleFiles: {
    path: (owner, name) => `.cursor/rules/${owner}/${name}.mdc`,
    modes: ['always', 'scoped', 'on-request'],
    frontMatter: ({ name, mode, description, globs }) => [
      `description: ${bare(description ?? name)}`,
      ...(mode === 'scoped' ? [`globs: ${oneLine(joinGlobs(globs)).replace(/-(?=--)/g, '[-]')}`] : []),
      `alwaysApply: ${mode === 'always'}`,
    ],
  },
  skillFolders: ['.agents/skills', '.cursor/skills', '.claude/skills', '.codex/skills', '.grok/skills'],
  subagent: (subagent) =>
    markdownSubagent(`.cursor/agents/${subagent.name}.md`, subagent, {
      readonly: subagent.readOnly || undefined,
      ...subagent.vendor.cursor,
    }),
  mcp: cursorMcp,
  hooks: () => ({
    kind: 'json',
    entries: [
      { mode: 'default', at: ['version'], value: 1 },
      ...hookItems(EVENTS, (event, name) => ({
        command: hookCommand('cursor', event, {
          whenAbsent: event === 'pre-tool' ? "{permission:'allow'}" : undefined,
        }),
        ...(name === 'preToolUse' && { matcher: OTHER_TOOLS }),
        timeout: HOOK_TIMEOUT_SECONDS[event],
        ...(event === 'pre-tool' && { failClosed: true }),
      })),
    ],
  }),
};
