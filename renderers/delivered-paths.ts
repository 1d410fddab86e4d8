import { posix } from 'node:path';
import { WIRED } from '../core/repo/outputs.ts';
import { RENDERERS } from './all.ts';
import type { RenderInput } from './model.ts';
import type { FindDelivered } from './rule-links.ts';
import { indexedPath, recipients } from './rule-text.ts';
import { skillFolders } from './skills.ts';

/** For a source with a copy for each agent, it gives the first. */
export function deliveredPaths({ sources, agents, layout }: RenderInput): FindDelivered {
  const paths = new Map<string, string>();
  for (const rule of sources.rules) paths.set(rule.origin.path, indexedPath(rule));
  for (const { origin, path } of sources.scripts) paths.set(origin.path, `${WIRED.scripts}/${path}`);
  for (const subagent of sources.subagents) {
    const [agent] = recipients(subagent, agents);
    if (agent) paths.set(subagent.origin.path, RENDERERS[agent].subagent(subagent).path);
  }
  for (const skill of sources.skills) {
    const { origin, name, sideFiles } = skill;
    for (const [parent] of skillFolders(recipients(skill, agents), layout.links).slice(0, 1)) {
      const [from, to] = [posix.dirname(origin.path), `${parent}/${name}`];
      const files = ['SKILL.md', ...sideFiles.map(({ path }) => path)];
      for (const path of files.flatMap((file) => [file, posix.dirname(file)]))
        paths.set(posix.join(from, path), posix.join(to, path));
    }
  }
  return (path) => paths.get(path);
}
