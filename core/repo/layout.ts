// What rendering needs to know about the user's own files, and the one line in which the manifest stores it.
import { isAgentId, type AgentId } from '../agents.ts';
import { isInsideRepo } from './paths.ts';

export interface Layout {
  /** The file that holds the managed block. There is one only when a chosen agent can be reached in no other way. */
  block?: string;
  /** The chosen agents that read that file. */
  readers: AgentId[];
  /** `marker` keeps Claude Code from reading the block too; `import` makes sure that it does. */
  claude?: 'marker' | 'import';
  /** Skill folders that are links, to where they lead. */
  links: Record<string, string>;
}

/** Every agent reads files of its own, and no folder is a link. */
export const NATIVE_LAYOUT: Layout = { readers: [], links: {} };

export function formatLayout({ block, readers, claude, links }: Layout): string {
  const fields = Object.entries({ block, readers: readers.join(','), claude, ...links });
  const words = fields.flatMap(([key, value]) =>
    value ? [`${key}=${value.replace(/[% ]/g, encodeURIComponent)}`] : [],
  );
  return words.join(' ') || 'native';
}

/** The manifest can be edited, so anything unknown or outside the repo is dropped. */
export function parseLayout(recorded: string): Layout {
  const fields = [...new URLSearchParams(recorded.replace(/[&+]/g, encodeURIComponent).replaceAll(' ', '&'))];
  const {
    block,
    readers = '',
    claude,
    ...links
  } = Object.fromEntries(fields.filter(([, value]) => isInsideRepo(value)));
  return {
    block,
    readers: readers.split(',').filter(isAgentId),
    claude: claude === 'marker' || claude === 'import' ? claude : undefined,
    links,
  };
}
