// A SKILL.md goes out as it was saved. Only a line that would keep an agent from loading it as meant is rewritten.
import { withHeaderLines } from '../core/formats/front-matter-edit.ts';
import type { TypedEntry } from '../core/formats/front-matter-fields.ts';
import { parseFrontMatter, splitFrontMatter } from '../core/formats/front-matter.ts';
import { isRecord, type Fields } from '../core/formats/records.ts';
import { standardYaml } from '../core/formats/yaml-document.ts';
import { asFlag, oneLine } from '../core/sources/document.ts';
import type { Skill } from '../core/sources/model.ts';
import { MANUAL_KEY } from '../core/sources/skill.ts';
import { toLf } from '../core/text.ts';
import { withFrontMatter, yamlLines } from './writing/front-matter.ts';

const PLAIN_KEY = /^["']?[\w.$-]+["']?:([ \t\n]|$)/;

/** Copilot drops a skill in which one of these is not text. */
const TEXT_KEYS = ['name', 'description', 'argument-hint'];

/** The keys that an agent with a strict YAML parser would miss, refuse or read otherwise. */
function misreadKeys(header: string, entries: readonly TypedEntry[], wanted: Fields): string[] {
  const whole = standardYaml(header);
  const keys = entries.map(({ key }) => key);
  const misread = entries.filter(({ key, typed }, index) => {
    const read = isRecord(whole) && key in whole ? whole : standardYaml(typed);
    // Some agents end the header at any "---".
    if (!isRecord(read) || !(key in read) || keys.indexOf(key) !== index || typed.includes('---')) return true;
    if (key === MANUAL_KEY) return read[key] !== wanted[key];
    return TEXT_KEYS.includes(key) && (oneLine(read[key]) ?? read[key]) !== (oneLine(wanted[key]) ?? wanted[key]);
  });
  return [...misread.map(({ key }) => key), ...['name', 'description'].filter((key) => !keys.includes(key))];
}

/** `loose` is for agents that need no name or description, and take a value that is not YAML as text. */
export function skillFileText({ saved, frontMatter, manual, body }: Skill, loose: boolean): string {
  const { present, entries, data } = parseFrontMatter(saved, '', { lenient: true });
  const wanted: Fields = { ...frontMatter, ...(manual && { [MANUAL_KEY]: true }) };
  if (loose && !present && !manual) return saved;
  const header = splitFrontMatter(toLf(saved))?.header;
  if (header === undefined || !entries.every(({ typed }) => PLAIN_KEY.test(typed)))
    return withFrontMatter(yamlLines(wanted), body);
  const keys = loose ? [] : misreadKeys(header, entries, wanted);
  if (manual && asFlag(data[MANUAL_KEY]) !== true) keys.push(MANUAL_KEY);
  if (keys.length === 0) return saved;
  return withHeaderLines(saved, new Map(keys.map((key) => [key, yamlLines({ [key]: wanted[key] })[0]])));
}
