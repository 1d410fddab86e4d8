// Valox's entries in a settings file that it shares with the user.
import { isUtf8 } from 'node:buffer';
import { error } from '../findings.ts';
import { sameJson } from '../formats/json.ts';
import { valueAt } from '../formats/records.ts';
import { isToml, parseSettings } from '../formats/settings.ts';
import type { JsonRecord } from '../repo/manifest.ts';
import type { JsonEntry } from '../repo/outputs.ts';
import { decodeText } from '../text.ts';
import { planJson } from './json.ts';
import type { PathPlan } from './step.ts';
import { planToml } from './toml.ts';

export const planEntries: typeof planJson = (path, output, last, before) => {
  if (!before || isUtf8(before)) return (isToml(path) ? planToml : planJson)(path, output, last, before);
  const fix = 'Save it as UTF-8, then run the command again.';
  return { problem: error('wrong-encoding', 'It is not saved as UTF-8.', { path, fix }) };
};

/** As `planEntries`, for a file in which the user's word is final: an entry whose key they have `taken` is left out. */
export function planBeside(
  path: string,
  wanted: readonly JsonEntry[],
  last: JsonRecord | undefined,
  before: Uint8Array | undefined,
): PathPlan<JsonRecord> & { taken: JsonEntry[] } {
  const { value } = parseSettings(before ? decodeText(before) : '', path);
  const known = [...wanted, ...(last?.entries ?? [])];
  const taken = wanted.filter(({ at }) => {
    const found = valueAt(value, at);
    return found !== undefined && !known.some((entry) => sameJson(entry.at, at) && sameJson(entry.value, found));
  });
  const entries = wanted.filter((entry) => !taken.includes(entry));
  const plan = planEntries(path, entries.length > 0 ? { kind: 'json', path, entries } : undefined, last, before);
  return { ...plan, record: plan.problem ? last : plan.record, taken };
}
