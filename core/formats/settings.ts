// An agent's settings file, which is TOML if its name says so and JSON otherwise.
import { parse, TomlError } from 'smol-toml';
import { error, type Finding } from '../findings.ts';
import { parseJson } from './json.ts';
import { fields, type Fields } from './records.ts';

export const isToml = (path: string): boolean => path.endsWith('.toml');

/** An empty file holds no settings. */
export function parseSettings(saved: string, path: string): { value?: Fields; problem?: Finding } {
  const text = saved.replace(/^\uFEFF/, '');
  if (!isToml(path)) {
    const { value, problem } = parseJson(text.trim() ? text : '{}', path);
    return problem ? { problem } : { value: fields(value) };
  }
  try {
    return { value: parse(text, { integersAsBigInt: 'asNeeded' }) };
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    // The rest of the message quotes the file, which may hold a secret.
    const cause = thrown.message.split('\n', 1)[0]?.replace(/^Invalid TOML document: /, '');
    const fix = 'Correct that line, then run the command again.';
    return { problem: error('invalid-toml', `Not valid TOML: ${cause}.`, { path, line: thrown.line, fix }) };
  }
}
