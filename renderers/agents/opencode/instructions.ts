// OpenCode reads the first of three files that exists, and those that `instructions` in its settings lists.
import { posix } from 'node:path';
import { AGENTS } from '../../../core/agents.ts';
import { globMatcher } from '../../../core/glob-matching.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { isInsideRepo } from '../../../core/repo/paths.ts';
import { textsAt } from '../../../protocols/fields.ts';
import type { Bridge, ReadingPlace } from '../../model.ts';
import { agentText } from '../../reading/documents.ts';
import { readSettings } from '../../reading/settings.ts';

const MAIN_FILE = 'AGENTS.md';
const FALLBACK_FILE = 'CLAUDE.md';

/** Their lists and servers add up. Valox writes only the first. */
export const SETTINGS_FILES = [
  AGENTS.opencode.mcp.file,
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
];

const has = (repo: RepoView, path: string): boolean => agentText(repo, path) !== undefined;

export const USUAL_PLACES: ReadingPlace[] = [MAIN_FILE, FALLBACK_FILE, 'CONTEXT.md'].map((path, index, all) => ({
  path,
  unless: (repo) => all.slice(0, index).some((preferred) => has(repo, preferred)),
}));

function matchingFiles(repo: RepoView, glob: string): string[] {
  const fixed = /^(?:[^*?[{]*\/)?(?=[^/]*[*?[{])/.exec(glob)?.[0];
  if (fixed === undefined) return [glob];
  // A pattern for the whole repo is too costly to follow.
  return fixed ? repo.list(fixed.slice(0, -1)).filter(globMatcher([glob])) : [];
}

export function listedPlaces(repo: RepoView): ReadingPlace[] {
  return SETTINGS_FILES.flatMap((file) => textsAt(readSettings(repo, file), 'instructions'))
    .filter((entry) => !/^(~|https?:)/.test(entry))
    .map((entry) => posix.normalize(entry))
    .filter(isInsideRepo)
    .flatMap((glob) => matchingFiles(repo, glob))
    .map((path) => ({ path }));
}

/** Lists the one file that it would miss: the block's, or else the CLAUDE.md that a new AGENTS.md hides. */
export const opencodeBridge: Bridge = {
  choose(own, block, readsBlock) {
    const hidesFallback = block === MAIN_FILE && !has(own, MAIN_FILE) && has(own, FALLBACK_FILE);
    return hidesFallback || !readsBlock() ? 'import' : undefined;
  },
  output: (_kind, block) => ({
    kind: 'json',
    path: AGENTS.opencode.mcp.file,
    entries: [{ mode: 'item', at: ['instructions'], value: block === MAIN_FILE ? FALLBACK_FILE : block }],
  }),
};
