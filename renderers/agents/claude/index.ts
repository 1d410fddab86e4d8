import { globMatcher } from '../../../core/glob-matching.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { allowedTools } from '../../../core/subagents/tools.ts';
import { field, narrows, quoted } from '../../writing/front-matter.ts';
import { hasContent } from '../../markdown.ts';
import type { ReadingPlace, Renderer } from '../../model.ts';
import { agentText } from '../../reading/documents.ts';
import { readSettings } from '../../reading/settings.ts';
import { markdownSubagent } from '../../subagents.ts';
import { claudeBridge, MEMORY_FILES } from './bridge.ts';
import { repoHooks } from './hooks.ts';
import { claudeMcp } from './mcp.ts';
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS, claudeHookBlockers, PLUGIN_ID } from './settings.ts';

const HABITS = { imports: 'once', mergesIdentical: true, maxBytes: 4 * 1024 * 1024 } as const;

function excludes(repo: RepoView): (path: string) => boolean {
  const globs = [CLAUDE_SETTINGS, CLAUDE_LOCAL_SETTINGS]
    .flatMap((path) => readSettings(repo, path).claudeMdExcludes)
    .filter((glob): glob is string => typeof glob === 'string' && glob !== '');
  if (globs.length === 0) return () => false;
  const matches = globMatcher(globs);
  // The globs are matched against absolute paths, and only those that hold in any clone count.
  return (path) => matches(`/repo/${path}`);
}

function hasMemoryFile(repo: RepoView): boolean {
  const excluded = excludes(repo);
  return MEMORY_FILES.some((path) => !excluded(path) && hasContent(agentText(repo, path) ?? ''));
}

function toolList(tools: readonly string[] | undefined): string | readonly string[] | undefined {
  // On Windows without Git Bash, PowerShell is the only shell tool.
  const withShells = tools?.includes('Bash') ? [...new Set([...tools, 'PowerShell'])] : tools;
  // Only an empty list means no tools.
  return withShells?.join(', ') || withShells;
}

export const claude: Renderer = {
  reads: [
    ...MEMORY_FILES.map((path): ReadingPlace => ({ path, ...HABITS })),
    { path: 'AGENTS.md', unless: hasMemoryFile, ...HABITS },
    {
      path: '.claude/rules',
      folder: { suffix: '.md', subfolders: true },
      loading: (frontMatter) => (narrows(field(frontMatter, 'paths')) ? 'when-needed' : 'always'),
      ...HABITS,
    },
  ],
  excludes,
  bridge: claudeBridge,
  ruleFiles: {
    // Grok reads .claude/rules too, but not its subfolders.
    path: (owner, name) => `.claude/rules/${owner}/${name}.md`,
    modes: ['always', 'scoped'],
    frontMatter: ({ mode, globs }) =>
      mode === 'scoped' ? ['paths:', ...globs.map((glob) => `  - ${quoted(glob)}`)] : [],
    guest: { agent: 'copilot', optOut: 'excludeAgent: ["coding-agent", "code-review"]' },
  },
  skillFolders: ['.claude/skills'],
  subagent(subagent) {
    const { deniedTools, readOnly, vendor } = subagent;
    // A list of what is allowed would cost the MCP tools, so none is made where the author set the limit another way.
    const tools =
      subagent.tools || (readOnly && !deniedTools && !vendor.claude?.permissionMode)
        ? allowedTools(subagent)
        : undefined;
    const fields = { tools: toolList(tools), disallowedTools: toolList(deniedTools), ...vendor.claude };
    return markdownSubagent(`.claude/agents/${subagent.name}.md`, subagent, fields);
  },
  mcp: claudeMcp,
  hooks: (userHooks) => ({
    kind: 'json',
    entries: [
      ...repoHooks(userHooks),
      // The repo carries its own pinned copy of all that the plugin has.
      { mode: 'value', at: ['enabledPlugins', PLUGIN_ID], value: false },
    ],
  }),
  attributionOff: {
    kind: 'json',
    path: CLAUDE_SETTINGS,
    entries: [{ mode: 'default', at: ['attribution'], value: { commit: '', pr: '', sessionUrl: false } }],
  },
  hookBlockers: claudeHookBlockers,
  manualSteps: [
    'run `valox marketplace install` once on each computer, so that sessions started in a subfolder have hooks too.',
  ],
};
