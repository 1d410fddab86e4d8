import type { ParsedYaml } from '../formats/yaml.ts';
import { fields } from '../formats/records.ts';
import { asList } from './document.ts';

/** A name in one of a platform's YAML files, and where it is written. */
export interface Mention {
  name: string;
  path: string;
  line?: number;
}

/** The names under `key`, written as a list or with commas between them. */
export function mentionsAt({ value, lineOf, plainAt }: ParsedYaml, key: string | string[], path: string): Mention[] {
  const keys = [key].flat();
  const written = keys.reduce((parent, each) => fields(parent)[each], value);
  // YAML reads the name 3.10 as the number 3.1.
  const typed = Array.isArray(written)
    ? written.map((item, index) => (typeof item === 'number' ? plainAt([...keys, index])?.text : item))
    : written;
  return asList(typed).map((name, index) => ({ name, path, line: lineOf([...keys, index]) }));
}
