import { dirname } from 'node:path';
import { readText } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { PROTOCOLS } from '../../protocols/all.ts';
import type { DoctorCheck } from '../check.ts';

/** Hooks that an agent will not run for this person. A session whose hook is running needs no telling. */
export const trustCheck: DoctorCheck = ({ root, session, config, manifest, computer }) => {
  if (session) return [];
  const roots = [root, dirname(findGitFolder(root)?.common ?? `${root}/.git`)];
  return config.agents.flatMap((agent) => PROTOCOLS[agent].trust?.({ computer, roots, manifest, readText }) ?? []);
};
