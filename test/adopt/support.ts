import { AGENT_IDS } from '../../core/agents.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { readAs } from '../../renderers/reading/documents.ts';
import { openDisk } from '../../wiring/repo/disk.ts';
import { createWorld } from '../support/world.ts';

export const GIT =
  '## Git\n\n- Use conventional commits.\n- Never force-push to main.\n- Run all tests before you commit.\n';
export const PYTHON = '## Python\n\nUse ruff, and give every function its types.\n';
export const skill = (name, body = 'Do it well.') =>
  `---\nname: ${name}\ndescription: Helps with ${name}\n---\n${body}\n`;

/** A folder `code` of committed repos, each given as path to content. */
export function createFleet(repos) {
  const world = createWorld();
  const byName = Object.fromEntries(
    Object.entries(repos).map(([name, files]) => [name, world.repo(`code/${name}`, files)]),
  );
  const adopt = (...args) => world.valox('adopt', 'code', '--source', 'rules', ...args);
  return { world, repos: byName, platform: world.folder('rules'), adopt };
}

/** What Valox puts around rules: comments, the heading of a rule that has none, and its note to Claude Code. */
const FRAMING = /^(<!--.*-->|## general(-\d+)?|This project's rules load on their own.*|@\.\.\/.*)$/;

/** The lines that each agent is told in every session, whatever their order and heading level. */
export function told(repo, agents = AGENT_IDS.slice(0, 4)) {
  const disk = openDisk(repo.path);
  const linesFor = (agent) =>
    readAs(RENDERERS[agent], disk)
      .filter(({ always }) => always)
      .flatMap(({ text }) => text.replace(/^---\n[^]*?\n---\n/, '').split('\n'))
      .filter((line) => line.trim() && !FRAMING.test(line))
      .map((line) => line.trimEnd().replace(/^#+ /, '# '));
  return Object.fromEntries(agents.map((agent) => [agent, [...new Set(linesFor(agent))].sort()]));
}

export const heads = (repos) => repos.map((repo) => repo.git('rev-parse', 'HEAD') + repo.git('status', '--porcelain'));
