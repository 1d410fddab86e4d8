import { warning } from '../../core/findings.ts';
import { realPath } from '../../host/files.ts';
import type { DoctorCheck } from '../check.ts';

/** Started in a subfolder, Claude Code follows no import, and a CLAUDE.md stops it from reading AGENTS.md by itself. */
export const subfolderStartCheck: DoctorCheck = ({ root, session, manifest, disk }) => {
  if (session?.agent !== 'claude' || realPath(session.cwd) === root || manifest.layout.claude !== 'import') return [];
  const path = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'].find((file) => disk.read(file)?.length);
  if (!path) return [];
  const message = `This session began in a subfolder, where this file keeps Claude Code from loading the rules in AGENTS.md.`;
  return [
    warning('subfolder-start', message, {
      path,
      fix: `Start Claude Code in ${root}, or have it read AGENTS.md there.`,
    }),
  ];
};
