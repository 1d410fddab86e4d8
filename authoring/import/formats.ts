// Where each tool keeps its rules, as data.
import type { AgentId } from '../../core/agents.ts';
import { markdownStem } from '../../core/sources/names.ts';

export interface Format {
  id: 'instructions' | 'rule' | 'rulesync' | 'ruler' | 'skill' | 'plain';
  /** The agent that would miss the file once it is removed. */
  reader?: AgentId;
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

// A rule must not be called "claude" or "agents": where case does not count, that is an instruction file again.
const PLACES: [pattern: RegExp, format: Format, name?: string][] = [
  [/^(|.*\/)\.rulesync\/(?:rules\/(?:.*\/)?)?([^/]+\.md)$/, { id: 'rulesync' }],
  [/^(|.*\/)\.ruler\/(?!skills\/|agents\/)(?:.*\/)?([^/]+\.md)$/, { id: 'ruler' }],
  [/^(|.*\/)\.claude\/rules\/(?:.*\/)?([^/]+\.mdc?)$/, { id: 'rule', reader: 'claude' }],
  [/^(|.*\/)\.grok\/rules\/(?:.*\/)?([^/]+\.mdc?)$/, { id: 'rule', reader: 'grok' }],
  [/^(|.*\/)\.agents?\/rules\/(?:.*\/)?([^/]+\.md)$/, { id: 'rule', reader: 'antigravity' }],
  [/^(|.*\/)\.cursor\/rules\/(?:.*\/)?([^/]+)\/RULE\.md$/, { id: 'rule', reader: 'cursor', manual: true }],
  [/^(|.*\/)\.cursor\/rules\/(?:.*\/)?([^/]+\.mdc?)$/, { id: 'rule', reader: 'cursor', manual: true }],
  [
    /^(|.*\/)\.github\/instructions\/(?:.*\/)?([^/]+\.instructions\.md)$/,
    { id: 'rule', reader: 'copilot', manual: true },
  ],
  [/^(|.*\/)\.github\/copilot-instructions\.md$/, { id: 'instructions', reader: 'copilot' }, 'copilot-instructions'],
  [/^(|.*?\/)(?:\.claude\/)?CLAUDE\.md$/, { id: 'instructions', reader: 'claude' }, 'claude-instructions'],
  [/^(|.*\/)AGENTS\.md$/, { id: 'instructions' }, 'agents-instructions'],
  [/^(|.*\/)\.cursorrules$/, { id: 'instructions', reader: 'cursor' }, 'cursorrules'],
];

/** A skill in a place that agents or rule tools read. */
export const INSTALLED_SKILL = /(^|\/)\.(claude|agents|codex|cursor|grok|github|rulesync|ruler)\/skills\//;

/** Written for one person, so never picked up from a scan. */
export const PRIVATE_FILE = /(^|\/)(CLAUDE\.local|AGENTS\.override)\.md$/;

/** Things beside the rules that import leaves where they are. */
export const OTHER_TOOLING =
  /^(?:.*\/)?\.(?:claude|cursor|rulesync|ruler)\/(?:(?:agents|subagents|commands)(?=\/)|(?<=\.rulesync\/)(?:hooks|\.?mcp)\.json$|ruler\.toml$)/;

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
