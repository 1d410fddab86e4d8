// Most of the JSON files that Valox writes hold its entries and nothing else. Comparing their text settles them, in a
// fraction of the time that parsing and editing would take.
import { formatJson, sameJson } from '../formats/json.ts';
import { isRecord } from '../formats/records.ts';
import type { JsonRecord } from '../repo/manifest.ts';
import type { JsonEntry, JsonOutput } from '../repo/outputs.ts';
import { toBuffer } from '../text.ts';
import type { PathPlan } from './step.ts';

function withEntry(within: unknown, entry: JsonEntry, depth: number): unknown {
  const key = entry.at[depth];
  if (key === undefined)
    return entry.mode === 'item' ? [...(Array.isArray(within) ? within : []), entry.value] : entry.value;
  const members = isRecord(within) ? within : {};
  return { ...members, [key]: withEntry(members[key], entry, depth + 1) };
}

/** Undefined unless Valox made the file, nobody has changed it since, and it is to stay as it is or to go. */
export function planUntouched(
  path: string,
  output: JsonOutput | undefined,
  last: JsonRecord | undefined,
  before: Uint8Array | undefined,
): PathPlan<JsonRecord> | undefined {
  if (!before || !last?.created || !last.addedRoot || last.entries.length === 0) return undefined;
  if (!sameJson(last.foundEmpty, { '/': '' }) || (output && !sameJson(output.entries, last.entries))) return undefined;
  const written = formatJson(last.entries.reduce<unknown>((value, entry) => withEntry(value, entry, 0), {}));
  if (toBuffer(before).toString() !== written) return undefined;
  return output
    ? { record: { entries: output.entries, created: true, addedRoot: true, foundEmpty: last.foundEmpty } }
    : { step: { path, drift: 'retired', subject: 'entries', before } };
}
