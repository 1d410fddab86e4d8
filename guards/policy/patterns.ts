import { withDeadline } from '../../core/deadline.ts';
import { relativeTo } from '../builtin/support/places.ts';
import { wildcardMatches } from '../builtin/support/wildcard.ts';
import { baseName } from '../effects/paths.ts';
import type { Glob } from './model.ts';
import type { Situation } from './situation.ts';

const REGEX_MILLISECONDS = 500;

/** Thrown when one of the policy's own patterns runs out of time. */
export class SlowPattern extends Error {}

export function userRegex(source: string): RegExp {
  return source.startsWith('(?i)') ? new RegExp(source.slice(4), 'im') : new RegExp(source, 'm');
}

export function boundedTest(regex: RegExp, text: string): boolean {
  try {
    return withDeadline(REGEX_MILLISECONDS, () => regex.test(text));
  } catch {
    throw new SlowPattern(`The pattern /${regex.source}/ did not finish within ${REGEX_MILLISECONDS} ms.`);
  }
}

export function toolMatches(pattern: string, { server, name }: { server: string; name: string }): boolean {
  return wildcardMatches(pattern.toLowerCase(), `${server}/${name}`.toLowerCase());
}

/** The path as a glob that starts like this one would spell it; undefined where the glob cannot reach it. */
function spelledFor(glob: string, path: string, { place, root }: Situation): string | undefined {
  if (/^([a-z]:)?\//i.test(glob)) return path;
  const prefix = /^(~\/|(\.\.\/)*)/.exec(glob)![0];
  const base =
    prefix === '~/'
      ? place.home
      : root
          .split('/')
          .slice(0, -prefix.length / 3 || undefined)
          .join('/');
  const below = relativeTo(base, path, place);
  return below === undefined ? undefined : prefix + below;
}

export function globMatches({ glob, regex }: Glob, path: string, situation: Situation): boolean {
  const spelled = spelledFor(glob, path, situation);
  if (spelled === undefined) return false;
  const compiled = new RegExp(regex, situation.place.os === 'windows' ? 'i' : '');
  const surelyQuick = spelled.length < 200 && glob.split(/\*+/).length <= 4 && !glob.includes('(');
  return surelyQuick ? compiled.test(spelled) : boundedTest(compiled, spelled);
}

/** A program as the policy wrote it, in the spelling that a run has. */
export function programName(written: string): string {
  return baseName(written)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|com)$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1')
    .replace(/^py$/, 'python');
}
