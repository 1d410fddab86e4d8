// A Claude Code plugin as sources: its skills, commands, subagents, hooks and MCP servers.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { ValoxError, warning, type Finding } from '../../../core/findings.ts';
import { formatJson, parseJson } from '../../../core/formats/json.ts';
import { fields, isRecord, type Fields } from '../../../core/formats/records.ts';
import { respellReferences } from '../../../core/mcp/references.ts';
import { HOOKS_FILE } from '../../../core/sources/layout.ts';
import { readText, textFile, type Folder, type Part } from './folder.ts';
import { commandPart, skillParts } from './skills.ts';

export const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';

const HOOK_KEYS = ['type', 'command', 'args', 'shell', 'timeout'];
const SERVER_KEYS = ['type', 'command', 'args', 'env', 'cwd', 'url', 'headers'];
const NOT_CARRIED = /^(\.lsp\.json|settings\.json|output-styles|monitors|bin)(?=\/|$)/;

const list = (value: unknown): unknown[] => [value ?? []].flat();
const pick = (record: Fields, keys: readonly string[]): Fields =>
  Object.fromEntries(Object.entries(record).filter(([key]) => keys.includes(key)));
const leftOut = (what: string): Finding => warning('left-out', `Valox does not carry ${what}, so it is left out.`);

export function readJson(folder: Folder, path: string): Fields {
  const { value, problem } = parseJson(readText(folder, path) || '{}', path);
  if (problem) throw new ValoxError(`The pack's ${path} cannot be read.`, 'Choose another --ref.', [problem]);
  return fields(value);
}

/** The usual place, and those that the manifest adds. */
function places(usual: string, declared: unknown): string[] {
  const named = list(declared).filter((each) => typeof each === 'string');
  return [...new Set([usual, ...named.map((path) => posix.normalize(path).replace(/\/$/, ''))])];
}

/** The settings in those places, and those that the manifest holds itself. */
function settings(folder: Folder, usual: string, declared: unknown): Fields[] {
  return [...places(usual, declared).map((path) => readJson(folder, path)), ...list(declared).filter(isRecord)];
}

/** Each Markdown file in those places, named by its path there. */
function documents({ paths }: Folder, homes: readonly string[]): [path: string, name: string][] {
  return paths.flatMap((path) => {
    const home = homes.find((each) => path === each || path.startsWith(`${each}/`));
    if (home === undefined || !path.endsWith('.md') || /(^|\/)README\.md$/i.test(path)) return [];
    const inside = path === home ? posix.basename(path) : path.slice(home.length + 1);
    return [[path, inside.slice(0, -'.md'.length).replaceAll('/', '-')]];
  });
}

/** `root` is the folder, below `.valox/`, that the hooks see as the plugin's. */
function hookParts(written: readonly Fields[], root: string, findings: Finding[]): Part[] {
  const hooks = new Map<string, Fields[]>();
  for (const [event, groups] of written.flatMap((each) => Object.entries(fields(each.hooks ?? each)))) {
    for (const group of list(groups).filter(isRecord)) {
      const entries = list(group.hooks).filter(isRecord);
      // Without its condition, a hook would run on every call.
      const runnable = entries.filter((entry) => (entry.type ?? 'command') === 'command' && entry.if === undefined);
      if (runnable.length < entries.length) findings.push(leftOut(`a ${event} hook that is not a plain command`));
      const kept = {
        ...pick(group, ['matcher']),
        hooks: runnable.map((entry) => ({ ...pick(entry, HOOK_KEYS), root })),
      };
      if (runnable.length > 0) hooks.set(event, [...(hooks.get(event) ?? []), kept]);
    }
  }
  const files = (): ReturnType<Part['files']> => [
    textFile(HOOKS_FILE, formatJson({ hooks: Object.fromEntries(hooks) })),
  ];
  return hooks.size > 0 ? [{ kind: 'hooks', name: 'hooks.json', files }] : [];
}

const respelled = (_key: unknown, value: unknown): unknown =>
  typeof value === 'string' ? respellReferences(value) : value;

function serverParts(written: readonly Fields[]): Part[] {
  return written
    .flatMap((each) => Object.entries(fields(each.mcpServers ?? each)))
    .flatMap(([name, server]): Part[] => {
      if (!isRecord(server)) return [];
      const text = stringify(pick(server, SERVER_KEYS), respelled, { lineWidth: 0 });
      return [{ kind: 'mcp', name, files: () => [textFile(`mcp/${name}.yaml`, text)] }];
    });
}

export function pluginParts(folder: Folder, pack: string): { parts: Part[]; findings: Finding[] } {
  const manifest = readJson(folder, PLUGIN_MANIFEST);
  const others = new Set(folder.paths.flatMap((path) => NOT_CARRIED.exec(path)?.[0] ?? []));
  const findings = [...others].map((name) => leftOut(`a plugin's ${name}`));
  const parts = [
    ...skillParts(folder, places('skills', manifest.skills), pack),
    ...documents(folder, places('commands', manifest.commands)).map(([path, name]) => commandPart(folder, path, name)),
    ...documents(folder, places('agents', manifest.agents)).map(([path, name]): Part => ({
      kind: 'agents',
      // The ending .agent.md says that it is in Copilot's format, so the file keeps it.
      name: name.replace(/\.agent$/, ''),
      files: () => folder.read([path]).map((file) => ({ ...file, path: `agents/${name}.md` })),
    })),
    ...hookParts(settings(folder, HOOKS_FILE, manifest.hooks), `scripts/${pack}`, findings),
    ...serverParts(settings(folder, '.mcp.json', manifest.mcpServers)),
  ];
  return { parts, findings };
}
