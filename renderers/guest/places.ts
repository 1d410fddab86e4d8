// Valox's paths, as each kind of configuration spells them.
import { compareText } from '../../core/text.ts';

/** A whole folder where that is Valox's alone, so that the lists seldom change. */
export function placeHolding(path: string): string {
  return /^(.*?\/)??(\.?valox|skills\/[^/]+)\//.exec(path)?.[0] ?? path;
}

export function placesHolding(paths: readonly string[]): string[] {
  return [...new Set(paths.map(placeHolding))].sort(compareText);
}

export const asIgnoreLine = (place: string): string => `/${place.replace(/[[\]]/g, '\\$&')}`;

/** Dialects of glob escape differently, so a special character becomes a wildcard. */
export const asGlob = (place: string): string => place.replace(/[[\]{}()!,"\\]/g, '?').replace(/\/$/, '/**');

/** `.gitattributes` ends a pattern at a space. */
export const asAttributePattern = (place: string): string => `/${asGlob(place).replaceAll(' ', '?')}`;
