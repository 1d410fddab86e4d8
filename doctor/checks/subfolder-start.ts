import { AGENT_NAMES } from '../../core/agents.ts';
import { warning } from '../../core/findings.ts';
import { realPath } from '../../host/files.ts';
import { RENDERERS } from '../../renderers/all.ts';
import type { DoctorCheck } from '../check.ts';

/** An agent that gets the managed block through an import may not follow it from a subfolder. */
export const subfolderStartCheck: DoctorCheck = ({ root, session, manifest, disk }) => {
  if (!session || realPath(session.cwd) === root || manifest.layout.bridges[session.agent] !== 'import') return [];
  const path = RENDERERS[session.agent].bridge?.hiddenInSubfolderBy?.(disk);
  if (!path) return [];
  const name = AGENT_NAMES[session.agent];
  const message = `This session began in a subfolder, where this file keeps ${name} from loading the rules in AGENTS.md.`;
  return [
    warning('subfolder-start', message, { path, fix: `Start ${name} in ${root}, or have it read AGENTS.md there.` }),
  ];
};
