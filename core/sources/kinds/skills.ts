import { toLf } from '../../text.ts';
import type { Skill } from '../model.ts';
import { parseSkill, SKILL_FILE } from '../skill.ts';
import { fileFingerprint } from './files.ts';
import type { Kind } from './model.ts';

const CODE_FILE = /^(scripts|hooks|bin)\/|\.([cm]?[jt]s|py|rb|pl|php|lua|(ba|z)?sh|fish|psm?1|cmd|bat|vbs|exe|jar)$/i;
// Claude Code runs !`command`, and a fence opened with ```!, as it loads a skill.
const INLINE_COMMAND = /!`[^`]+`|```![^]*?(?:```|$)/g;

/** What a skill can get run: its scripts, the hooks in its front matter, and the commands in its text. */
function skillCode({ frontMatter, body, sideFiles }: Skill): string {
  const scripts = sideFiles.filter(
    ({ path, bytes, executable }) =>
      executable || CODE_FILE.test(path) || String.fromCharCode(...bytes.subarray(0, 2)) === '#!',
  );
  const hooks = frontMatter.hooks ? [JSON.stringify(frontMatter.hooks)] : [];
  return [...scripts.map(fileFingerprint), ...hooks, ...(body.match(INLINE_COMMAND) ?? [])].join();
}

export const skills: Kind<Skill> = {
  noun: 'skill',
  folder: 'skills',
  shape: { each: 'folder', mainFile: SKILL_FILE },
  parse(name, origin, files) {
    const inside = files.map((file) => ({ ...file, path: file.path.slice(name.length + 1) }));
    return parseSkill(name, { ...origin, path: `${origin.path}/${SKILL_FILE}` }, inside);
  },
  name: ({ name }) => name,
  fingerprint: ({ saved, sideFiles }) => [toLf(saved), sideFiles.map(fileFingerprint)],
  code: skillCode,
  cost: ({ name, description, manual }) => (manual ? 0 : Buffer.byteLength(`${name} ${description}`)),
  when: ({ name, manual }) => (manual ? `as /${name}` : 'on request'),
  details: ({ description, manual }) => ({ description, manual }),
  document: ({ frontMatter, body, sideFiles }) => ({ fields: { ...frontMatter, name: undefined }, body, sideFiles }),
  perAgent: true,
  proposed: true,
};
