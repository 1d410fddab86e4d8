import { posix } from 'node:path';
import { AGENTS } from '../../core/agents.ts';
import { hasErrors, warning } from '../../core/findings.ts';
import { readDocument, type Parsed } from '../../core/sources/document.ts';
import type { Skill, Subagent } from '../../core/sources/model.ts';
import { nameProblem } from '../../core/sources/names.ts';
import { parseSkill, SKILL_FILE } from '../../core/sources/skill.ts';
import { parseSubagent } from '../../core/subagents/parse.ts';
import { formatOwner } from '../../core/subagents/vendor-keys.ts';
import { commandAsSkill, commandName } from './command.ts';
import { absolutePath, type Original } from './find.ts';
import { slugify } from './formats.ts';
import { asSubagentSource } from './subagent-source.ts';

export interface SubagentFile {
  subagent: Subagent;
  bytes: Uint8Array;
  /** It says whose format the file is in. */
  ending: string;
}

/** People and agents call it by this name, so it changes only if it must. */
const keptName = (name: string, fallback: string): string => (nameProblem(name) ? slugify(name, fallback) : name);

export function readCommand(original: Original, bytes: Uint8Array): Parsed<Skill> {
  const path = absolutePath(original);
  const name = keptName(original.name, 'command');
  const unreadable = readDocument(bytes, path, { lenient: true }).findings;
  if (hasErrors(unreadable)) return { findings: unreadable };
  const file = { path: SKILL_FILE, bytes: commandAsSkill(bytes), executable: false };
  const { value, findings } = parseSkill(name, { layer: 'project', path }, [file]);
  if (!value) return { findings };
  const isRenamed = name !== commandName(posix.basename(original.path));
  return { value, findings: isRenamed ? [warning('command-renamed', `This command becomes /${name}.`, { path })] : [] };
}

export function readSubagent(original: Original, saved: Uint8Array): Parsed<SubagentFile> {
  const path = absolutePath(original);
  const bytes = asSubagentSource(original.path, saved);
  if (typeof bytes === 'string') return { findings: [warning('not-imported', `Left as it is. ${bytes}`, { path })] };
  const document = readDocument(bytes, path);
  const owner = formatOwner(path);
  const ending = (owner && AGENTS[owner].subagents?.ending) ?? '.md';
  // In an agent's own format, `name` is only a title.
  const called = !owner && typeof document.data.name === 'string' ? document.data.name : original.name;
  const { value, findings } = parseSubagent(keptName(called, 'subagent'), { layer: 'project', path }, document);
  return value ? { value: { subagent: value, bytes, ending }, findings: [] } : { findings };
}
