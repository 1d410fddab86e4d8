import { AGENT_IDS, isAgentId, type AgentId } from '../agents.ts';
import { error, hasErrors, warning, type Finding } from '../findings.ts';
import type { FrontMatter } from '../formats/front-matter.ts';
import { firstHeading } from '../formats/markdown.ts';
import { LIMITS } from '../limits.ts';
import validate from '../schemas/generated/rule.cjs';
import { didYouMean } from '../suggest.ts';
import { asFlag, headerFindings, knownFields, asList, oneLine, type Parsed } from './document.ts';
import { splitGlobs } from './globs.ts';
import type { Origin, Rule } from './model.ts';

const GLOB_KEYS = ['globs', 'paths', 'applyTo'];
export const RULE_KEYS = [
  'description',
  ...GLOB_KEYS,
  'on-request',
  'agents',
  'why',
  'enforced-by',
  'alwaysApply',
  'trigger',
  'links',
  'sort-prefix',
  'name',
];

/** Cursor and Copilot attach a file of theirs that has no scope only when it is asked for. */
const MANUAL_BY_DEFAULT = /\.(mdc|instructions\.md)$/i;

type Fields = Record<string, unknown>;

function ruleMode(fields: Fields, scoped: boolean, path: string): Rule['mode'] {
  if (fields.alwaysApply === true || fields.trigger === 'always_on') return 'always';
  if (scoped) return 'scoped';
  if (fields['on-request'] !== undefined) return fields['on-request'] ? 'on-request' : 'always';
  const manual = fields.alwaysApply === false || fields.trigger !== undefined || MANUAL_BY_DEFAULT.test(path);
  return manual ? 'on-request' : 'always';
}

/** What an agent is told about a manual rule of another tool, which needs no description there. */
function describe(name: string, body: string): string {
  const title = oneLine(firstHeading(body)?.slice(0, 151));
  return `Read only when asked for: ${title ?? name}`;
}

function conflicts(fields: Fields, mode: Rule['mode'], scoped: boolean, path: string): Finding[] {
  if (fields['on-request'] === true && mode === 'always')
    return [
      error('invalid-front-matter', 'The rule is marked both always on and on request.', { path, fix: 'Keep one.' }),
    ];
  if (fields['on-request'] === true && mode === 'on-request' && !oneLine(fields.description)) {
    const fix = 'Add a "description" that says when to read the rule.';
    return [
      error('invalid-front-matter', 'An on-request rule needs a description: it is all the agent sees.', { path, fix }),
    ];
  }
  if (scoped && mode === 'always')
    return [warning('unused-key', 'The rule is marked always on, so its globs have no effect.', { path })];
  if (scoped && fields['on-request'] === true)
    return [warning('unused-key', 'The rule has globs, so it is scoped and "on-request" has no effect.', { path })];
  return [];
}

/** What a rule is sorted by, and what its files are called, since agents load those in the order of their names. */
export const orderedName = ({ order, name }: Rule): string => (order ? `${order}-${name}` : name);

export function parseRule(name: string, origin: Origin, document: FrontMatter): Parsed<Rule> {
  const { path } = origin;
  if (hasErrors(document.findings)) return { findings: document.findings };
  const { fields, findings } = knownFields(document, RULE_KEYS, path);
  const complain = (key: string, message: string, fix: string): void =>
    void findings.push(error('invalid-front-matter', message, { path, line: document.lines[key], fix }));

  for (const key of ['on-request', 'alwaysApply']) if (key in fields) fields[key] = asFlag(fields[key]);
  findings.push(...headerFindings(validate, fields, document, path));
  if (hasErrors(findings)) return { findings };

  const globs = GLOB_KEYS.flatMap((key) => {
    const split = splitGlobs(fields[key]);
    if (!split)
      complain(
        key,
        `"${key}" is not a list of globs.`,
        'Close each bracket, brace and quote, as in: src/**, *.{ts,tsx}',
      );
    if (split?.some((glob) => glob.length > LIMITS.settingLength))
      complain(
        key,
        `A glob is longer than the limit of ${LIMITS.settingLength} characters.`,
        'Write several shorter ones.',
      );
    return split ?? [];
  });
  const named = asList(fields.agents).flatMap((item) => item.toLowerCase().split(/\s+/));
  const agents: AgentId[] | undefined =
    fields.agents === undefined ? undefined : AGENT_IDS.filter((id) => named.includes(id));
  const stranger = named.find((each) => !isAgentId(each));
  const choices = `Choose from ${AGENT_IDS.join(', ')}; or remove "agents" to reach them all.`;
  if (stranger) complain('agents', `"${stranger}" is not an agent.${didYouMean(stranger, AGENT_IDS)}`, choices);
  else if (agents?.length === 0) complain('agents', '"agents" is empty, so no agent would get the rule.', choices);

  const { body } = document;
  if (body.includes('valox:') && /^\s{0,8}<!-- valox:(begin|end)\b/m.test(body)) {
    const fix = 'Remove that line, or put it in backticks.';
    findings.push(
      error('block-marker', "The rule holds a marker of Valox's own block, which would cut the block short.", {
        path,
        fix,
      }),
    );
  }
  const mode = ruleMode(fields, globs.length > 0, path);
  findings.push(...conflicts(fields, mode, globs.length > 0, path));
  if (hasErrors(findings)) return { findings };
  if (!body) {
    const fix = 'Write its text, or delete the file.';
    return { findings: [warning('empty-source', 'The rule has no text, so it is not delivered.', { path, fix })] };
  }

  const description = oneLine(fields.description) ?? (mode === 'on-request' ? describe(name, body) : undefined);
  const value: Rule = {
    name,
    origin,
    mode,
    description,
    globs: mode === 'scoped' ? [...new Set(globs)] : [],
    agents,
    why: oneLine(fields.why),
    enforcedBy: asList(fields['enforced-by']),
    linkBase: /^repo\/?(.*)/.exec(oneLine(fields.links) ?? '')?.[1],
    order: fields['sort-prefix']?.toString(),
    body,
  };
  return { value, findings };
}
