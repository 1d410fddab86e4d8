import type { FileOutput } from '../core/repo/outputs.ts';
import type { Subagent } from '../core/sources/model.ts';
import { allowedTools } from '../core/subagents/tools.ts';
import { oneLine } from '../core/text.ts';
import { withFrontMatter, yamlLines } from './writing/front-matter.ts';

/** For an agent that maps Claude Code's tool names to its own, and knows no pattern after one. */
export function plainToolNames(subagent: Subagent): string[] | undefined {
  const tools = allowedTools(subagent);
  return tools && [...new Set(tools.map((tool) => tool.replace(/\(.*/s, '')))];
}

export function markdownSubagent(path: string, subagent: Subagent, fields: Record<string, unknown>): FileOutput {
  const lines = yamlLines({ name: subagent.name, description: oneLine(subagent.description), ...fields });
  return { kind: 'file', path, content: withFrontMatter(lines, subagent.body) };
}
