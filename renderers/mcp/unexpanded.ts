// For an agent that takes `${VAR}` as plain text. The value is never written in its place.
import { connectionTexts, type Connection } from '../../core/mcp/model.ts';
import { referencedNames, referenceTo } from '../../core/mcp/references.ts';
import type { Limit } from './model.ts';

export const holdsReference = (text: string): boolean => referencedNames(text).length > 0;

export function cannotFillIn(text: string, place: string, fix: string): Limit {
  return { cannot: `fill in ${referencedNames(text).map(referenceTo).join(' or ')} in ${place}`, fix };
}

/** References in the command line or the address, without which the server cannot be started. */
export function referencesInLaunch(connection: Connection, fix: string): Limit[] {
  return connectionTexts(connection)
    .filter(([[key], text]) => key !== 'env' && key !== 'headers' && holdsReference(text))
    .map(([[key], text]) => cannotFillIn(text, `"${key}"`, fix));
}

export function withoutReferences(table: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(table).filter(([, text]) => !holdsReference(text)));
}
