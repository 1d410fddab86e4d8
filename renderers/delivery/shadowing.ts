import { posix } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import { warning, type Finding } from '../../core/findings.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import type { Sources } from '../../core/sources/model.ts';
import { RENDERERS } from '../all.ts';
import { field, frontMatterText } from '../writing/front-matter.ts';
import { realPathIn } from '../reading/links.ts';
import type { RenderInput } from '../model.ts';
import { agentText, filesAt } from '../reading/documents.ts';
import { isFor } from '../rule-text.ts';

interface Clash {
  kind: 'rule' | 'skill' | 'subagent';
  name: string;
  path: string;
}

function stem(path: string): string {
  return posix
    .basename(path)
    .replace(/(\.instructions|\.agent)?\.\w+$/, '')
    .toLowerCase();
}

function clashesFor(own: RepoView, agent: AgentId, { rules, skills, subagents }: Sources): Clash[] {
  const renderer = RENDERERS[agent];
  const ruleNames = new Set(rules.filter((rule) => isFor(rule, agent)).map(({ name }) => name.toLowerCase()));
  const ownRules = renderer.reads
    .flatMap((place) => (place.folder ? filesAt(own, place) : []))
    .filter((path) => ruleNames.has(stem(path)) && !path.includes('/valox-machine'))
    .map((path): Clash => ({ kind: 'rule', name: stem(path), path }));
  const ownSkills = renderer.skillFolders
    .map((folder) => realPathIn(own, folder))
    .flatMap((folder) => skills.map(({ name }): Clash => ({ kind: 'skill', name, path: `${folder}/${name}/SKILL.md` })))
    .filter(({ path }) => own.read(path));
  const ownSubagents = subagents.flatMap((subagent) => {
    const declares = (path: string): boolean =>
      field(frontMatterText(agentText(own, path) ?? ''), 'name').replace(/["']/g, '') === subagent.name;
    return own
      .list(posix.dirname(renderer.subagent(subagent).path))
      .filter((path) => stem(path) === subagent.name || declares(path))
      .map((path): Clash => ({ kind: 'subagent', name: subagent.name, path }));
  });
  return [...ownRules, ...ownSkills, ...ownSubagents];
}

/** The user's own rules, skills and subagents that hide a pinned one. `own` is as for `chooseLayout`. */
export function findShadowing(own: RepoView, { sources, agents }: RenderInput): Finding[] {
  const clashes = new Map(
    agents.flatMap((agent) => clashesFor(own, agent, sources)).map((clash) => [clash.path, clash]),
  );
  return [...clashes.values()].map(({ kind, name, path }) =>
    warning(
      'shadowed',
      `This local ${kind} has the name of the pinned ${kind} ${name}, and can hide or contradict it.`,
      {
        path,
        fix: `Rename or remove ${path}, or make the change in the platform.`,
      },
    ),
  );
}
