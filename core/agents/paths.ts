// The lists of paths that the descriptors add up to.
import { posix } from 'node:path';
import { AGENTS } from '../agents.ts';

const ALL = Object.values(AGENTS);

/** The folders at a repo's root that agents read their set-up from. */
export const AGENT_FOLDERS = ALL.map(({ folder }) => folder);

/** The folders that hold nothing but agents' set-up. */
export const SETUP_FOLDERS = ALL.map(({ folder, sharesFolder, hooksFile }) =>
  sharesFolder ? posix.dirname(hooksFile) : folder,
);

export const WORKTREE_FOLDERS = ALL.flatMap(({ worktrees }) => worktrees ?? []);

/** The paths that decide whether an agent runs Valox's hooks. */
export const PROTECTED_PATHS = ALL.flatMap(({ hooksFile, protectedPaths }) => [hooksFile, ...protectedPaths]);

export const LOGINS = ALL.flatMap(({ logins }) => logins);

export const isManagedSetting = (path: string): boolean =>
  ALL.some(({ managedSettings }) => managedSettings?.test(path.toLowerCase()));

export const isAgentNote = (fromHome: string): boolean => ALL.some(({ notes }) => notes?.test(fromHome));

/** A part of a regular expression that matches any one of these paths, in which only dots are special. */
export const anyPath = (paths: readonly string[]): string => `(?:${paths.join('|').replaceAll('.', '\\.')})`;
