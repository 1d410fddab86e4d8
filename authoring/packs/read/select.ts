// --only and --except.
import { ValoxError, warning, type Finding } from '../../../core/findings.ts';
import { foldName } from '../../../core/sources/names.ts';
import type { PackOrigin } from '../../../core/sources/pack-record.ts';
import { didYouMean } from '../../../core/suggest.ts';
import type { Part } from './folder.ts';

const MOST_LISTED = 30;

export const partLabel = ({ kind, name }: Part): string => (kind ? `${kind}/${name}` : name);

function isNamed(part: Part, typed: string): boolean {
  const wanted = foldName(
    typed
      .replaceAll('\\', '/')
      .replace(/(\/SKILL)?\.md$|\.yaml$|\/$/, '')
      .replace(/^commands\//, 'skills/'),
  );
  return [part.name, part.kind ?? '', partLabel(part)].map(foldName).includes(wanted);
}

/** A name that was `typed` just now must exist. One that was recorded may have gone from the pack since. */
export function selectParts(
  parts: readonly Part[],
  { only, except = [] }: PackOrigin,
  typed: readonly string[],
): { taken: Part[]; findings: Finding[] } {
  const unknown = [...(only ?? []), ...except].filter((name) => !parts.some((part) => isNamed(part, name)));
  const mistyped = unknown.find((name) => typed.includes(name));
  if (mistyped !== undefined) {
    const known = parts.map((part) => (mistyped.includes('/') ? partLabel(part) : part.name));
    const all = parts.slice(0, MOST_LISTED).map(partLabel).join(', ') + (parts.length > MOST_LISTED ? ', ...' : '');
    throw new ValoxError(`The pack has no "${mistyped}".${didYouMean(mistyped, known)}`, `Choose from ${all}.`);
  }
  const isIn = (names: readonly string[], part: Part): boolean => names.some((name) => isNamed(part, name));
  return {
    taken: parts.filter((part) => (!only || isIn(only, part)) && !isIn(except, part)),
    findings: unknown
      .filter((name) => only?.includes(name))
      .map((name) => warning('gone-from-pack', `The pack no longer has "${name}", which --only named.`)),
  };
}
