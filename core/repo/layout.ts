// What rendering needs to know about the user's own files, and the one line in which the manifest stores it.
import { isAgentId, type AgentId } from '../agents.ts';
import { isInsideRepo } from './paths.ts';

/** A `marker` keeps an agent from reading the block too; an `import` makes sure that it does. */
export type BridgeKind = 'marker' | 'import';

export interface Layout {
  /** The file that holds the managed block. There is one only when a chosen agent can be reached in no other way. */
  block?: string;
  /** The chosen agents that read that file. */
  readers: AgentId[];
  bridges: Partial<Record<AgentId, BridgeKind>>;
  /** The agents whose import of their rules another agent would follow too, were it written the usual way. */
  hiddenImports?: AgentId[];
  /** Skill folders and instruction files that are links, to where they lead. */
  links: Record<string, string>;
  /** In a private install, the agents that get their rules from the hook. */
  byHook?: AgentId[];
}

/** Every agent reads files of its own, and no folder is a link. */
export const NATIVE_LAYOUT: Layout = { readers: [], bridges: {}, links: {} };

export function formatLayout({ block, readers, bridges, links, byHook, hiddenImports }: Layout): string {
  const fields = Object.entries({
    block,
    readers: readers.join(','),
    byHook: byHook?.join(','),
    hiddenImports: hiddenImports?.join(','),
    ...bridges,
    ...links,
  });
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
    byHook,
    hiddenImports,
    ...rest
  } = Object.fromEntries(fields.filter(([, value]) => isInsideRepo(value)));
  const layout: Layout = { block, readers: readers.split(',').filter(isAgentId), bridges: {}, links: {} };
  if (byHook) layout.byHook = byHook.split(',').filter(isAgentId);
  if (hiddenImports) layout.hiddenImports = hiddenImports.split(',').filter(isAgentId);
  for (const [key, value] of Object.entries(rest)) {
    if (!isAgentId(key)) layout.links[key] = value;
    else if (value === 'marker' || value === 'import') layout.bridges[key] = value;
  }
  return layout;
}
