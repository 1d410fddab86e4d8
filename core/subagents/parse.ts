import { AGENT_IDS, AGENTS } from '../agents.ts';
import { error, hasErrors, warning } from '../findings.ts';
import type { FrontMatter } from '../formats/front-matter.ts';
import type { Fields } from '../formats/records.ts';
import validate from '../schemas/generated/agent.cjs';
import {
  asFlag,
  asList,
  headerFindings,
  knownFields,
  oneLine,
  openingWords,
  readDocument,
  type Parsed,
} from '../sources/document.ts';
import type { LayeredFile, Origin, Subagent } from '../sources/model.ts';
import { markdownStem } from '../sources/names.ts';
import { namedLimits, type NamedLimits } from './limits-file.ts';
import { allowsTool, asClaudeTools, isClaudeToolName, toolNamer, type ToolLimits } from './tools.ts';
import { formatOwner, sortVendorKeys } from './vendor-keys.ts';

const KEYS = ['name', 'description', 'tools', 'disallowedTools', 'read-only'];
/** These, and their misspellings, are never passed on: a limit would be lost. */
const OWN_KEY = /^(name|description|(dis)?al+owed[-_]?tools?|tools?|read[-_]?only)$/i;
const HARMLESS_TOOL = /^(Read|Grep|Glob|LS|WebFetch|WebSearch|TodoWrite)$/;

/** Each agent's own way to say read-only. */
const READ_ONLY_VALUES = { permissionMode: 'plan', sandbox_mode: 'read-only', capabilityMode: 'read-only' };

export function subagentName(fileName: string): string | undefined {
  const owner = formatOwner(fileName);
  const ending = owner && AGENTS[owner].subagents?.ending;
  return ending ? fileName.slice(0, -ending.length) : markdownStem(fileName);
}

function readLimits(fields: Fields, header: Fields): ToolLimits {
  const listed = fields.tools === undefined ? ['*'] : asList(fields.tools);
  const denied = asClaudeTools(asList(fields.disallowedTools));
  const limits = {
    tools: listed.includes('*') ? undefined : asClaudeTools(listed),
    deniedTools: denied.length > 0 ? denied : undefined,
    readOnly: false,
  };
  const cannotWrite =
    limits.tools?.every((tool) => HARMLESS_TOOL.test(tool)) ||
    !['Edit', 'Write', 'Bash'].some((tool) => allowsTool(limits, tool));
  const isMarked = Object.entries(READ_ONLY_VALUES).some(([key, value]) => header[key] === value);
  return { ...limits, readOnly: (fields['read-only'] ?? (cannotWrite || isMarked)) === true };
}

export function parseSubagent(name: string, origin: Origin, document: FrontMatter): Parsed<Subagent> {
  const { path } = origin;
  if (hasErrors(document.findings)) return { findings: document.findings };
  const owner = formatOwner(path);
  const entries = Object.entries(document.data);
  const { vendor, unclaimed } = sortVendorKeys(
    Object.fromEntries(entries.filter(([key]) => !OWN_KEY.test(key))),
    owner,
  );
  const own = Object.fromEntries(entries.filter(([key]) => OWN_KEY.test(key)));
  const { fields, findings } = knownFields({ ...document, data: { ...own, ...unclaimed } }, KEYS, path);
  if ('read-only' in fields) fields['read-only'] = asFlag(fields['read-only']);
  if (owner) fields.description ??= openingWords(document.body);
  findings.push(...headerFindings(validate, fields, document, path));
  if (!document.body) {
    const fix = 'Write them, or delete the file.';
    findings.push(error('empty-source', 'The agent has no instructions.', { path, fix }));
  }
  const description = oneLine(fields.description);
  if (!description || hasErrors(findings)) return { findings };

  // In its own format an agent gets the name to show and the tools just as they were written.
  if (owner && fields.name !== undefined) vendor[owner] = { name: fields.name, ...vendor[owner] };
  else if (fields.name !== undefined && fields.name !== name) {
    const details = { path, line: document.lines.name, fix: `Write "name: ${name}", or rename the file.` };
    findings.push(warning('name-mismatch', `The agent is delivered under its file's name, "${name}".`, details));
  }
  const typed = asList(fields.tools);
  const namer =
    owner ?? toolNamer(typed) ?? AGENT_IDS.find((id) => AGENTS[id].subagents?.ending && !typed.every(isClaudeToolName));
  if (namer && fields.tools !== undefined) vendor[namer] = { tools: typed, ...vendor[namer] };

  const limits = readLimits(fields, document.data);
  return { value: { name, origin, description, ...limits, vendor, body: document.body }, findings };
}

export function limitsInFiles(name: string, files: readonly LayeredFile[]): NamedLimits[] {
  return namedLimits(
    files.flatMap(({ bytes, origin }) => parseSubagent(name, origin, readDocument(bytes, origin.path)).value ?? []),
  );
}
