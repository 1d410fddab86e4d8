// The MCP servers that Valox writes. They share their files with the user's own, which an agent may change.
import { AGENTS } from '../../../core/agents.ts';
import { fields, items, parseFields, valueAt, type Fields } from '../../../core/formats/records.ts';
import { PERSONAL_RECORD } from '../../../core/mcp/personal-record.ts';
import { WIRED, type JsonEntry } from '../../../core/repo/outputs.ts';
import type { Delete, Run, Write } from '../../effects/model.ts';
import { baseName, resolvePath } from '../../effects/paths.ts';
import type { Situation } from '../../policy/situation.ts';
import { globCouldBe } from './wildcard.ts';

const ALL = Object.values(AGENTS);
const FILE_NAMES = ALL.flatMap(({ mcp }) => [mcp.file, mcp.personal].map(baseName));

type Entry = Pick<JsonEntry, 'at' | 'value'>;

function recordedFiles({ disk, root, valoxHome, place }: Situation): [path: string, servers: Entry[]][] {
  const recorded = (path: string): Fields => fields(parseFields(disk?.readText(path))?.json);
  const pinned = Object.entries(recorded(`${root}/${WIRED.manifest}`)).filter(([path]) =>
    ALL.some(({ mcp }) => mcp.file === path),
  );
  return [...pinned, ...Object.entries(recorded(`${valoxHome}/${PERSONAL_RECORD}`))].map(([path, record]) => [
    resolvePath(path, place, root),
    items(fields(record).entries).filter((entry): entry is Entry => entry.mode === 'value' && Array.isArray(entry.at)),
  ]);
}

/** Undefined where the call does not spell it out. */
function textAfter(effect: Write | Delete, before: string): string | undefined {
  if (effect.kind === 'delete') return undefined;
  const { how, added, removed } = effect;
  const lf = (text: string = ''): string => text.replaceAll('\r', '');
  if (how === 'create') return before;
  if (how === 'replace') return added;
  // Whether a tool replaces the first match or all of them is not known, so the worse counts.
  return how === 'edit' && removed && lf(before).includes(lf(removed))
    ? lf(before).replaceAll(lf(removed), () => lf(added))
    : undefined;
}

function couldBe(glob: string, path: string): boolean {
  const [pattern = [], names = []] = [glob, path].map((each) => each.toLowerCase().split('/'));
  return pattern.length === names.length && names.every((name, at) => globCouldBe(pattern[at]!, name));
}

/** The name of a server of Valox's that an effect could change or remove. */
export function changedServer(effect: Write | Delete, situation: Situation): string | undefined {
  // The target of a copy may be a folder.
  const targets = [
    effect.path,
    ...(effect.kind === 'write' && effect.from ? [`${effect.path}/${baseName(effect.from)}`] : []),
  ];
  if (!targets.some((path) => FILE_NAMES.some((name) => couldBe(baseName(path), name)))) return undefined;
  const [path, servers] =
    recordedFiles(situation).find(([each]) => targets.some((target) => couldBe(target, each))) ?? [];
  if (!path || !servers) return undefined;
  const before = situation.disk?.readText(path) ?? '';
  const [was, will] = [before, textAfter(effect, before)].map((text) => parseFields(text?.replace(/^\uFEFF/, '')));
  const isKept = ({ at, value }: Entry): boolean =>
    will !== undefined &&
    [value, was ? valueAt(was, at) : value].some((each) => JSON.stringify(each) === JSON.stringify(valueAt(will, at)));
  return servers.find((server) => !isKept(server))?.at.at(-1);
}

/** The server of Valox's that a command such as `claude mcp remove NAME` would replace or switch off. */
export function commandedServer({ program, args }: Run, situation: Situation): string | undefined {
  const [verb = '', ...rest] = args.includes('mcp') ? args.slice(args.indexOf('mcp') + 1) : [];
  if (!ALL.some((agent) => agent.program === program) || !/^(add(-json)?|remove|rm|disable)$/.test(verb))
    return undefined;
  const own = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest;
  const names = recordedFiles(situation).flatMap(([, servers]) => servers.map(({ at }) => at.at(-1)));
  return own.find((word) => names.includes(word));
}
