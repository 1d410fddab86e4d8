import { AGENTS } from '../../../core/agents.ts';
import type { Subagent } from '../../../core/sources/model.ts';
import type { Renderer } from '../../model.ts';
import { markdownSubagent, plainToolNames } from '../../subagents.ts';
import { geminiHookBlockers, geminiHooks } from './hooks.ts';
import { geminiDigest, geminiListedPlaces, geminiReads } from './instructions.ts';
import { geminiMcp } from './mcp.ts';

const FORMER_NAME = 'search_file_content';

/** A name that it does not know makes it drop the whole subagent. */
function ownTools(subagent: Subagent): string[] | undefined {
  const names = Object.entries(AGENTS.gemini.subagents?.toolNames ?? {}).filter(([own]) => own !== FORMER_NAME);
  return plainToolNames(subagent)?.flatMap((tool) => {
    const [prefix, server, ...name] = tool.split('__');
    if (prefix === 'mcp' && server) return server === '*' ? 'mcp_*' : `mcp_${server}_${name.join('__') || '*'}`;
    return names.flatMap(([own, granting]) => (granting === tool ? [own] : []));
  });
}

export const gemini: Renderer = {
  reads: geminiReads,
  listedPlaces: geminiListedPlaces,
  ruleDigest: geminiDigest,
  skillFolders: ['.agents/skills', '.gemini/skills'],
  subagent: (subagent) =>
    markdownSubagent(`.gemini/agents/${subagent.name}.md`, subagent, {
      // It takes no other characters.
      name: subagent.name.toLowerCase().replace(/[^a-z\d_-]/g, '-'),
      tools: ownTools(subagent),
      ...subagent.vendor.gemini,
    }),
  mcp: geminiMcp,
  hooks: () => ({ kind: 'json', entries: geminiHooks() }),
  hookBlockers: geminiHookBlockers,
};
