// Valox's entries in a TOML file, each of them one table. They are recorded as those of a JSON file are.
import { addTable, removeTable } from '../edit/toml-tables.ts';
import { error, type Finding } from '../findings.ts';
import { sameJson } from '../formats/json.ts';
import { fields, isRecord, valueAt, type Fields } from '../formats/records.ts';
import { parseSettings } from '../formats/settings.ts';
import type { JsonRecord } from '../repo/manifest.ts';
import type { JsonEntry, JsonOutput } from '../repo/outputs.ts';
import { toBuffer } from '../text.ts';
import type { Drift, PathPlan } from './step.ts';

const BOM = '\uFEFF';

const includes = (entries: readonly JsonEntry[], entry: JsonEntry): boolean =>
  entries.some((other) => sameJson(other, entry));

/** As text that can be compared, without the tables at `entries` or the parents that this leaves empty. */
function theRest(document: Fields, entries: readonly JsonEntry[]): string {
  const strip = (table: Fields, within: string[]): Fields =>
    Object.fromEntries(
      Object.entries(table).flatMap(([key, value]) => {
        const keys = [...within, key];
        const below = entries.filter(({ at }) => keys.every((each, depth) => at[depth] === each));
        if (below.length === 0 || !isRecord(value)) return [[key, value]];
        const rest = below.some(({ at }) => at.length === keys.length) ? {} : strip(value, keys);
        return Object.keys(rest).length > 0 ? [[key, rest]] : [];
      }),
    );
  return JSON.stringify(strip(document, []), (_key, value: unknown) =>
    typeof value === 'bigint' ? `${value}` : value,
  );
}

function notTables(path: string, [key]: readonly string[]): Finding {
  return error('invalid-toml', `"${key}" is not written as tables of its own, so Valox cannot edit it safely.`, {
    path,
    fix: `Give each entry a [${key}.NAME] heading, then run the command again.`,
  });
}

export function planToml(
  path: string,
  output: JsonOutput | undefined,
  last: JsonRecord | undefined,
  before: Uint8Array | undefined,
): PathPlan<JsonRecord> {
  const saved = before ? toBuffer(before).toString() : '';
  const { value: document, problem } = parseSettings(saved, path);
  if (!document) return { problem };

  const wanted = output?.entries ?? [];
  const recorded = last?.entries ?? [];
  const isPresent = ({ at, value }: JsonEntry): boolean => sameJson(valueAt(document, at), value);
  const retired = recorded.filter((entry) => !includes(wanted, entry) && isPresent(entry));
  const missing = wanted.filter((entry) => !isPresent(entry));
  const altered = missing.filter(
    ({ at }) => valueAt(document, at) !== undefined && !retired.some((old) => sameJson(old.at, at)),
  );
  const record = output && {
    // A table that the user had written already stays theirs.
    entries: wanted.filter((entry) => includes(recorded, entry) || !isPresent(entry)),
    created: before === undefined || last?.created || undefined,
  };
  const changed = [...retired, ...missing];
  if (!changed[0]) return { record };

  const bom = saved.startsWith(BOM) ? BOM : '';
  const emptied = [...retired, ...altered].reduce((text, { at }) => removeTable(text, at), saved.slice(bom.length));
  const text = missing.reduce(addTable, emptied);
  // Tables are found by their headings, so the result is read back in case one was written another way.
  const result = parseSettings(text, path).value;
  const isRight =
    result &&
    theRest(result, changed) === theRest(document, changed) &&
    retired.every(({ at, value }) => !sameJson(fields(valueAt(result, at)), value));
  if (!isRight) return { problem: notTables(path, changed[0].at) };

  const wasOurs = altered.some(({ at }) => recorded.some((old) => sameJson(old.at, at)));
  const outdated = output ? 'stale' : 'retired';
  const drift: Drift =
    altered.length > 0 ? (wasOurs ? 'edited' : 'foreign') : retired.length > 0 ? outdated : 'missing';
  const after = text === '' && last?.created ? undefined : Buffer.from(bom + text);
  return { record, step: { path, drift, subject: 'entries', before, after } };
}
