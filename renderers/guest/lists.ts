// Adds Valox's places to a list in a tool's configuration, as entries or a block that uninstall takes out again.
import { obstacleTo } from '../../core/edit/json-entries.ts';
import { parseJsonTree } from '../../core/formats/json.ts';
import type { Json, JsonEntry, Output, RepoView } from '../../core/repo/outputs.ts';
import { hashBlock, readText, textAround } from './tool.ts';

/** Dots in `key` lead into objects. */
export function jsonList(repo: RepoView, path: string, key: string, values: readonly Json[]): Output | undefined {
  const entries = values.map((value): JsonEntry => ({ mode: 'item', at: key.split('.'), value }));
  const { tree, problem } = parseJsonTree(readText(repo, path), path);
  return problem || (tree && obstacleTo(tree, entries[0]!)) ? undefined : { kind: 'json', path, entries };
}

/** A YAML file whose top level is written in braces has no place for more lines. */
export const isFlowYaml = (text: string): boolean => /^\{|^\.\.\.$/m.test(text);

export function yamlList(repo: RepoView, path: string, key: string, values: readonly string[]): Output | undefined {
  const text = textAround(repo, path, 'hash');
  const items = (indent: string): string[] => values.map((value) => `${indent}- ${JSON.stringify(value)}`);
  const [, opening, indent] = new RegExp(`^(${key}: *(?:#.*)?)\\n(?:\\s*#.*\\n)*( *)- `, 'm').exec(text) ?? [];
  if (opening) return hashBlock(path, items(indent!), { below: opening });
  if (isFlowYaml(text) || new RegExp(`^["']?${key}["']?:`, 'm').test(text)) return undefined;
  return hashBlock(path, [`${key}:`, ...items('  ')]);
}

/** In TOML or INI: the line that opens `table`, and the line in it that sets `key`. */
export function findSetting(text: string, table: string, key: string): { heading?: string; setting?: string } {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => line.trim().startsWith(`[${table}]`));
  if (start < 0) return {};
  const end = lines.findIndex((line, index) => index > start && line.startsWith('['));
  const body = lines.slice(start + 1, end < 0 ? undefined : end);
  return { heading: lines[start], setting: body.find((line) => new RegExp(`^\\s*${key}\\s*[=:]`).test(line)) };
}

/** `table` is empty for the top level. */
export function tomlList(
  repo: RepoView,
  path: string,
  table: string,
  key: string,
  values: readonly string[],
): Output | undefined {
  const text = textAround(repo, path, 'hash');
  const items = values.map((value) => `  ${JSON.stringify(value)},`);
  const whole = [`${key} = [`, ...items, ']'];
  const { heading, setting } = findSetting(table ? text : `[]\n${text}`, table, key);
  if (setting) {
    const isOnlyOpening =
      /\[\s*(#.*)?$/.test(setting) && text.split('\n').filter((line) => line === setting).length === 1;
    return isOnlyOpening ? hashBlock(path, items, { below: setting }) : undefined;
  }
  if (!table) return hashBlock(path, whole, { place: 'start' });
  if (heading) return hashBlock(path, whole, { below: heading });
  // A table that dotted keys have begun cannot be opened again.
  const isBegun = new RegExp(`^\\s*${table.split('.').at(-1)}\\s*[.=]`, 'm').test(text);
  return isBegun ? undefined : hashBlock(path, [`[${table}]`, ...whole]);
}
