// What each original becomes in the platform, before it has a place there.
import { posix } from 'node:path';
import { AGENT_IDS, type AgentId } from '../../core/agents.ts';
import { withHeaderLines } from '../../core/formats/front-matter-edit.ts';
import { ruleFields } from '../../core/sources/kinds/rules.ts';
import type { Rule, Skill, SourceFile } from '../../core/sources/model.ts';
import { SKILL_FILE } from '../../core/sources/skill.ts';
import { compareText, decodeText } from '../../core/text.ts';
import { relativeImports } from '../../renderers/markdown.ts';
import type { FoundServer } from '../../renderers/mcp/read.ts';
import { documentText, placedSources, ruleContent, skillContent, subagentContent, type Content } from '../content.ts';
import { countLines, LONGEST_RULE_LINES } from '../lint/files.ts';
import { findReferences } from '../references.ts';
import { findServedElsewhere } from './audience.ts';
import { slugify } from './formats.ts';
import { ruleScope } from './match.ts';
import type { SubagentFile } from './read-callable.ts';
import type { Reading } from './read.ts';
import { serverSource } from './servers.ts';
import { splitAtHeadings } from './split.ts';

export interface Arrival extends Content {
  kind: 'rules' | 'skills' | 'agents' | 'mcp';
  name: string;
  /** A section of a split file has an `order`, unless its name puts it in its place. */
  filesAs: (name: string, order?: string) => SourceFile[];
  server?: FoundServer;
}

const textFile = (path: string, text: string): SourceFile => ({ path, bytes: Buffer.from(text), executable: false });

const withName = (text: string, name: string): string => withHeaderLines(text, new Map([['name', `name: ${name}`]]));

function ruleArrival(rule: Rule, comments: readonly string[]): Arrival {
  const pointsIntoRepo = findReferences(rule.body).links.length + relativeImports(rule.body).length > 0;
  const links = pointsIntoRepo ? posix.join('repo', rule.linkBase ?? '') : undefined;
  return {
    ...ruleContent(rule),
    kind: 'rules',
    name: rule.name,
    filesAs: (name, order) => [
      textFile(
        `rules/${name}.md`,
        documentText({ ...ruleFields(rule), links, 'sort-prefix': order }, rule.body, comments),
      ),
    ],
  };
}

function skillArrival(skill: Skill): Arrival {
  const filesAs = (name: string): SourceFile[] => [
    textFile(`skills/${name}/${SKILL_FILE}`, name === skill.name ? skill.saved : withName(skill.saved, name)),
    ...skill.sideFiles.map((file) => ({ ...file, path: `skills/${name}/${file.path}` })),
  ];
  return { ...skillContent(skill), kind: 'skills', name: skill.name, filesAs };
}

function subagentArrival({ subagent, bytes, ending }: SubagentFile): Arrival {
  const text = decodeText(bytes);
  const filesAs = (name: string): SourceFile[] => [
    textFile(`agents/${name}${ending}`, name === subagent.name || ending !== '.md' ? text : withName(text, name)),
  ];
  return { ...subagentContent(subagent), kind: 'agents', name: subagent.name, filesAs };
}

function serverArrival(server: FoundServer): Arrival {
  const file = serverSource(server.name, server.connection);
  const { text = '', body = '' } = placedSources({ kind: 'shared', root: 'shared', files: [file] })[0] ?? {};
  return { text, body, cost: 0, kind: 'mcp', name: server.name, filesAs: () => [file], server };
}

function sectionsAsRules({ original, converted }: Reading, split: boolean): Rule[] {
  if (!converted) return [];
  const { rule } = converted;
  // A short file in a rules folder is one rule already.
  const worthSplitting =
    original.named || original.format.id === 'instructions' || countLines(rule.body) > LONGEST_RULE_LINES;
  const sections = split && worthSplitting ? splitAtHeadings(rule.body) : [];
  if (sections.length < 2) return [rule];
  return sections.map(({ title, body }) => ({
    ...rule,
    name: title ? slugify(`${original.folder}${title}`, rule.name) : rule.name,
    description: title && rule.description ? `${title.replace(/\s+/g, ' ')}: ${rule.description}` : rule.description,
    body,
  }));
}

export interface Incoming {
  reading: Reading;
  arrivals: Arrival[];
  /** The agents that have their own version of the file. */
  servedElsewhere: AgentId[];
}

export function incomingSources(readings: readonly Reading[], split: boolean): Incoming[] {
  const served = findServedElsewhere(readings);
  const rules = new Map(readings.map((reading) => [reading, sectionsAsRules(reading, split)]));
  // A text that is in several files is for the agents of them all.
  const keptFrom = new Map<string, AgentId[]>();
  const textKey = (rule: Rule): string => ruleScope(rule) + rule.body;
  for (const [reading, sections] of rules)
    for (const key of sections.map(textKey))
      keptFrom.set(
        key,
        (keptFrom.get(key) ?? AGENT_IDS).filter((agent) => served.get(reading)?.includes(agent)),
      );
  const addressed = (rule: Rule): Rule => {
    const others = keptFrom.get(textKey(rule)) ?? [];
    return rule.agents || others.length === 0
      ? rule
      : { ...rule, agents: AGENT_IDS.filter((agent) => !others.includes(agent)) };
  };
  return [...rules].map(([reading, sections]) => {
    const { converted, skill, subagentFile, servers = [] } = reading;
    const arrivals = [
      ...sections.map((rule, index) => ruleArrival(addressed(rule), index === 0 ? (converted?.comments ?? []) : [])),
      ...(skill ? [skillArrival(skill)] : []),
      ...(subagentFile ? [subagentArrival(subagentFile)] : []),
      ...servers.map(serverArrival),
    ];
    return { reading, arrivals, servedElsewhere: served.get(reading) ?? [] };
  });
}

/** Whether names alone keep these in order, by a first word that no suffix or file ending can upset. */
export function isInOrderByName(arrivals: readonly Arrival[]): boolean {
  const words = arrivals.map(({ name }) => name.replace(/-.*/, ''));
  return words.every((word, at) => at === 0 || compareText(words[at - 1] ?? '', word) < 0);
}
