import type { AgentId } from '../core/agents.ts';
import type { Layout } from '../core/repo/layout.ts';
import type { FileOutput } from '../core/repo/outputs.ts';
import type { Skill } from '../core/sources/model.ts';
import { RENDERERS } from './all.ts';
import { withFrontMatter, yamlLines } from './writing/front-matter.ts';

export function renderSkill(skill: Skill, parent: string): FileOutput[] {
  const { name, description } = skill;
  const content = withFrontMatter(yamlLines({ name, description, ...skill.frontMatter }), skill.body);
  return [
    { kind: 'file', path: `${parent}/${name}/SKILL.md`, content },
    ...skill.sideFiles.map(({ path, bytes, executable }): FileOutput => ({
      kind: 'file',
      path: `${parent}/${name}/${path}`,
      content: bytes,
      executable,
    })),
  ];
}

/** The fewest folders that reach every agent: those who read the fewest places choose first. */
export function skillFolders(agents: readonly AgentId[], links: Layout['links']): string[] {
  const chosen = new Set<string>();
  const options = agents.map((agent) => RENDERERS[agent].skillFolders.map((folder) => links[folder] ?? folder));
  for (const folders of options.sort((a, b) => a.length - b.length)) {
    if (!folders.some((folder) => chosen.has(folder))) chosen.add(folders[0] as string);
  }
  return [...chosen];
}
