// How each kind of source becomes files in a wired repo. The rest of its row is in `core/sources/kinds/`.
import { compileLessons } from '../core/lessons/compile.ts';
import { WIRED, type FileOutput, type Output } from '../core/repo/outputs.ts';
import type { Sources } from '../core/sources/model.ts';
import { compileLimits } from '../core/subagents/limits-file.ts';
import { asDelivered } from '../core/sources/scripts.ts';
import { compileUserHooks } from '../protocols/user-hooks.ts';
import { RENDERERS, renderHooks } from './all.ts';
import { renderServers } from './mcp/render.ts';
import type { Rendered, RenderInput } from './model.ts';
import { givenTo, recipients } from './rule-text.ts';
import { renderRules } from './rules.ts';
import { renderSkill, skillFindings, skillFolders } from './skills.ts';
import { unheldLimitFindings } from './subagent-limits.ts';

interface KindRenderer {
  /** The files that the agents read. */
  forAgents?(input: RenderInput): Rendered;
  /** The files under .valox/, which are the same for every agent. `lint` reports the findings. */
  forRuntime?(sources: Sources): Rendered<FileOutput>;
}

const rendered = <T extends Output>(outputs: T[]): Rendered<T> => ({ outputs, findings: [] });

const KIND_RENDERERS: Record<keyof Sources, KindRenderer> = {
  rules: { forAgents: renderRules },
  skills: {
    forAgents: ({ sources: { skills }, agents, layout }) => ({
      outputs: skills.flatMap((skill) =>
        skillFolders(recipients(skill, agents), layout.links).flatMap(([folder, readers]) =>
          renderSkill(skill, folder, readers),
        ),
      ),
      findings: agents.flatMap((agent) => skillFindings(givenTo(agent, skills), agent)),
    }),
  },
  subagents: {
    forAgents: ({ sources: { subagents }, agents }) => ({
      outputs: agents.flatMap((agent) =>
        givenTo(agent, subagents).map((subagent) => RENDERERS[agent].subagent(subagent)),
      ),
      findings: agents.flatMap((agent) => unheldLimitFindings(givenTo(agent, subagents), agent)),
    }),
    forRuntime: ({ subagents }) => rendered(compileLimits(subagents)),
  },
  servers: { forAgents: ({ sources, agents }) => renderServers(sources.servers, agents) },
  scripts: {
    forRuntime: ({ scripts }) =>
      rendered(scripts.map((file) => ({ kind: 'file', path: `${WIRED.scripts}/${file.path}`, ...asDelivered(file) }))),
  },
  lessons: { forRuntime: ({ lessons }) => compileLessons(lessons) },
  hooks: {
    forAgents: ({ agents, sources }) => {
      const { hooks } = compileUserHooks(sources.hooks);
      return rendered(agents.map((agent) => renderHooks(agent, hooks)));
    },
    forRuntime: ({ hooks }) => compileUserHooks(hooks),
  },
  evals: {},
  // `compileLayers` writes the policy, since its callers need the compiled value too.
  policies: {},
};

function renderEachKind<T extends Output>(render: (kind: KindRenderer) => Rendered<T> | undefined): Rendered<T> {
  const parts = Object.values(KIND_RENDERERS).flatMap((kind) => render(kind) ?? []);
  return { outputs: parts.flatMap(({ outputs }) => outputs), findings: parts.flatMap(({ findings }) => findings) };
}

export function renderForAgents(input: RenderInput): Rendered {
  return renderEachKind((kind) => kind.forAgents?.(input));
}

export function renderForRuntime(sources: Sources): Rendered<FileOutput> {
  return renderEachKind((kind) => kind.forRuntime?.(sources));
}
