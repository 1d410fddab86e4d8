// Windows also knows a file by a short name, such as VALOX~1 for .valox, which must not get past a guard.
import { AGENT_FOLDERS, LOGINS, PROTECTED_PATHS } from '../../core/agents/paths.ts';
import type { Place } from './model.ts';

const SHORT_NAME = /^([^~.]{1,6})~\d+(\.[^.]{1,3})?$/;

/** Names that guards care about, for where no disk can say: on another computer, or before the file is made. */
const GUARDED = [
  '.git .gitconfig .valox .valox.json policy.json .mcp.json workflows .husky',
  '.env .env.local .env.production .ssh id_ed25519 .aws credentials .gnupg .kube .docker .npmrc .netrc',
];

function guessLongName(stem: string, ending: string = ''): string | undefined {
  const names = [...GUARDED, ...AGENT_FOLDERS, ...PROTECTED_PATHS, ...LOGINS].flatMap((each) => each.split(/[ /]/));
  return names.find((name) => {
    const [, base = '', extension = ''] = /^\.*(.*?)(\.[^.]*)?$/.exec(name) ?? [];
    const needsOne = name.startsWith('.') || base.length > 8 || extension.length > 4;
    return needsOne && base.replaceAll('.', '').slice(0, 6) === stem && extension.slice(0, 4) === ending;
  });
}

/** `folder` has forward slashes, and none at its end. */
export function longName(folder: string, name: string, place: Place): string {
  const [, stem, ending] = (name.includes('~') && SHORT_NAME.exec(name.toLowerCase())) || [];
  if (!stem) return name;
  return place.storedName?.(`${folder}/${name}`) ?? guessLongName(stem, ending) ?? name;
}
