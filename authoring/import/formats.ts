// Where each tool keeps its rules. An agent's own places are in its descriptor.
import { AGENT_IDS, AGENTS, type AgentId } from '../../core/agents.ts';
import { AGENT_FOLDERS, anyPath } from '../../core/agents/paths.ts';
import { markdownStem } from '../../core/sources/names.ts';

export interface Format {
  id: 'instructions' | 'rule' | 'rulesync' | 'ruler' | 'skill' | 'command' | 'subagent' | 'servers' | 'plain';
  /** The agent that would miss the file once it is removed. */
  reader?: AgentId;
  /** For a command, subagent or MCP file, every agent that reads it. */
  readers?: AgentId[];
  /** With no scope of its own, such a file is attached only on request. */
  manual?: true;
}

export interface Recognised {
  format: Format;
  /** The folder of the repo that the file governs, with a final slash; empty for the whole repo. */
  folder: string;
  /** What the source will be called, before it is made a legal name. */
  name: string;
}

type Place = [pattern: RegExp, format: Format, name?: string];

const rulePlaces = (reader: AgentId): Place[] => {
  const { rules, manual } = AGENTS[reader].imports;
  return rules.map((pattern) => [pattern, { id: 'rule', reader, manual }]);
};

const instructionPlaces = (reader: AgentId): Place[] =>
  Object.entries(AGENTS[reader].imports.instructions ?? {}).map(([name, pattern]) => [
    pattern,
    { id: 'instructions', reader },
    name,
  ]);

// A rule must not be called "claude" or "agents": where case does not count, that is an instruction file again.
const PLACES: Place[] = [
  [/^(|.*\/)\.rulesync\/(?:rules\/(?:.*\/)?)?([^/]+\.md)$/, { id: 'rulesync' }],
  [/^(|.*\/)\.ruler\/(?!skills\/|agents\/)(?:.*\/)?([^/]+\.md)$/, { id: 'ruler' }],
  ...AGENT_IDS.flatMap(rulePlaces),
  ...AGENT_IDS.flatMap(instructionPlaces),
  [/^(|.*\/)AGENTS\.md$/, { id: 'instructions' }, 'agents-instructions'],
];

const IMPORTS = Object.values(AGENTS).map(({ imports }) => imports);

/** The folders in which agents and rule tools keep their files, now or formerly. */
export const TOOL_FOLDERS = [
  ...AGENT_FOLDERS,
  ...Object.values(AGENTS).flatMap(({ formerFolder }) => formerFolder ?? []),
  '.rulesync',
  '.ruler',
];

/** A skill in a place that agents or rule tools read. */
export const INSTALLED_SKILL = new RegExp(`(^|/)${anyPath([...AGENT_FOLDERS, '.rulesync', '.ruler'])}/skills/`);

/** Written for one person, so never picked up from a scan. */
export const PRIVATE_FILE = new RegExp(`(^|/)${anyPath(IMPORTS.flatMap(({ personal = [] }) => personal))}$`);

const LEFT_OUT_FOLDERS = [
  ...IMPORTS.flatMap(({ leftOut = [] }) => leftOut),
  ...['.rulesync', '.ruler'].flatMap((tool) => ['agents', 'subagents', 'commands'].map((name) => `${tool}/${name}`)),
];
const LEFT_OUT_FILES = ['.rulesync/hooks.json', '.rulesync/mcp.json', '.rulesync/.mcp.json', '.ruler/ruler.toml'];

/** Things beside the rules that import leaves where they are. */
export const OTHER_TOOLING = new RegExp(`^(?:.*/)?(?:${anyPath(LEFT_OUT_FOLDERS)}(?=/)|${anyPath(LEFT_OUT_FILES)}$)`);

/** What a path from a repo's root is, if a tool reads rules from there. */
export function recognise(path: string): Recognised | undefined {
  for (const [pattern, format, name] of PLACES) {
    const [found, folder = '', fileName = ''] = pattern.exec(path) ?? [];
    if (found) return { format, folder, name: name ?? markdownStem(fileName) ?? fileName };
  }
  return undefined;
}

/** A file outside its usual place, which only its ending describes. */
export function recogniseLoose(path: string): Recognised {
  const fileName = path.slice(path.lastIndexOf('/') + 1);
  const name = markdownStem(fileName) ?? fileName.replace(/(?<=.)\.\w+$/, '');
  return { format: { id: fileName.endsWith('SKILL.md') ? 'skill' : 'plain' }, folder: '', name };
}

const LONGEST_NAME = 60;

/** A legal, portable name that is still recognisable. */
export function slugify(words: string, fallback: string): string {
  const letters = words
    .normalize('NFC')
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-');
  const slug = [...letters.replace(/^[-\p{M}]+/u, '')]
    .slice(0, Buffer.byteLength(letters) > 180 ? 45 : LONGEST_NAME)
    .join('')
    .replace(/-$/, '');
  if (!slug) return fallback;
  return /^(claude|agents|gemini|readme|con|prn|aux|nul|(com|lpt)[0-9¹²³])$/.test(slug) ? `${slug}-instructions` : slug;
}

/** A source of rulesync or ruler, from which the repo's other rule files may have been generated. */
export const isToolSource = ({ id }: Format): boolean => id === 'rulesync' || id === 'ruler';
