import type { FileOutput } from '../core/repo/outputs.ts';
import type { Subagent } from '../core/sources/model.ts';
import { oneLine } from '../core/text.ts';
import { withFrontMatter, yamlLines } from './writing/front-matter.ts';

const READING_TOOLS = ['Read', 'Grep', 'Glob', 'Bash'];

/** Claude Code's tool names, which Grok and Copilot map to their own. Undefined means all tools. */
export function subagentTools({ tools, readOnly }: Subagent): string[] | undefined {
  return tools ?? (readOnly ? READING_TOOLS : undefined);
}

export function markdownSubagent(path: string, subagent: Subagent, fields: Record<string, unknown>): FileOutput {
  const lines = yamlLines({ name: subagent.name, description: oneLine(subagent.description), ...fields });
  return { kind: 'file', path, content: withFrontMatter(lines, subagent.body) };
}
