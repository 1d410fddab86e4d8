import { AGENTS, type AgentId } from '../core/agents.ts';
import { warning, type Finding } from '../core/findings.ts';
import type { Layout } from '../core/repo/layout.ts';
import type { FileOutput } from '../core/repo/outputs.ts';
import type { Skill } from '../core/sources/model.ts';
import { withManualPolicy } from '../core/sources/skill-policy.ts';
import { asDelivered } from '../core/sources/scripts.ts';
import { RENDERERS } from './all.ts';
import { skillFileText } from './skill-file.ts';
import { listNames } from './writing/names.ts';

/** `readers` are the agents that get their skills from `parent`. */
export function renderSkill(skill: Skill, parent: string, readers: readonly AgentId[]): FileOutput[] {
  const { name } = skill;
  const habits = readers.map((agent) => AGENTS[agent].skills);
  const content = skillFileText(
    skill,
    habits.every((each) => each?.loose),
  );
  const needsPolicy = skill.manual && habits.some((each) => each?.manualBy === 'policy-file');
  return [
    { kind: 'file', path: `${parent}/${name}/SKILL.md`, content },
    ...(needsPolicy ? withManualPolicy(skill.sideFiles) : skill.sideFiles).map((file): FileOutput => ({
      kind: 'file',
      path: `${parent}/${name}/${file.path}`,
      ...asDelivered(file),
    })),
  ];
}

/** The fewest folders that reach every agent, each with those it serves. Who reads the fewest places chooses first. */
export function skillFolders(agents: readonly AgentId[], links: Layout['links']): [string, AgentId[]][] {
  const chosen = new Map<string, AgentId[]>();
  const options = agents.map((agent) => ({
    agent,
    folders: RENDERERS[agent].skillFolders.map((folder) => links[folder] ?? folder),
  }));
  for (const { agent, folders } of options.sort((a, b) => a.folders.length - b.folders.length)) {
    const folder = folders.find((each) => chosen.has(each)) ?? (folders[0] as string);
    chosen.set(folder, [...(chosen.get(folder) ?? []), agent]);
  }
  return [...chosen];
}

/** A description is all that such an agent goes by, so one that says this has had the only fix there is. */
const SAYS_MANUAL = /\bonly (for )?when (a person|the user) asks\b/i;

/** What an agent will not do with the skills as their authors meant. */
export function skillFindings(skills: readonly Skill[], agent: AgentId): Finding[] {
  const { name, skills: { manualBy, longestDescription = Infinity } = {} } = AGENTS[agent];
  const about = (code: string, some: readonly Skill[], message: (names: string) => string, fix: string): Finding[] =>
    some[0] ? [warning(code, message(listNames('skill', some)), { path: some[0].origin.path, fix })] : [];
  return [
    ...about(
      'skill-not-manual',
      skills.filter(({ manual, description }) => manual && !manualBy && !SAYS_MANUAL.test(description)),
      (names) => `${name} ignores disable-model-invocation, so its model can start ${names} unasked.`,
      'Add "Use only when a person asks for it by name." to its description.',
    ),
    ...about(
      'skill-description-too-long',
      skills.filter(({ description }) => description.length > longestDescription),
      (names) => `${name} does not load ${names}: a description may have ${longestDescription} characters at most.`,
      'Shorten the description.',
    ),
  ];
}
