import { expect, test } from 'vitest';
import { AGENTS, occurrences, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

const skill = (name) => `---\nname: ${name}\ndescription: Use it for ${name}.\n---\nSteps.\n`;

const PLATFORM = {
  'shared/rules/scope.md': 'SHARED-RULE\n',
  'shared/rules/commits.md': 'EXCLUDED-RULE\n',
  'groups/python/rules/ruff.md': 'GROUP-RULE\n',
  'groups/frontend/rules/css.md': 'OTHER-GROUP\n',
  'consumers/shop/project.yaml': 'groups: [python]\nexclude: [rules/commits]\n',
  'consumers/shop/rules/commits.md': 'REPLACING-RULE\n',
};

const PLUGIN = {
  '.claude-plugin/plugin.json': '{"name": "kit", "license": "MIT"}',
  'skills/pack-taken/SKILL.md': skill('pack-taken'),
  'skills/pack-left/SKILL.md': skill('pack-left'),
  'hooks/hooks.json': JSON.stringify({
    hooks: {
      PreToolUse: [
        { matcher: 'Bash', hooks: [{ type: 'command', command: 'node "${CLAUDE_PLUGIN_ROOT}/hooks/stop.cjs"' }] },
      ],
    },
  }),
  'hooks/stop.cjs': "console.error(require('../lib/reason.cjs'));\nprocess.exit(2);\n",
  'lib/reason.cjs': "module.exports = 'PACK-HOOK';\n",
};

test.for(AGENTS)('%s gets a group and a pack once, and nothing that is excluded or of another group', async (agent) => {
  const world = createWorld();
  const { platform, repo } = world.wired(PLATFORM, { install: ['--agents', AGENTS.join(',')] });
  const added = platform.valox('pack', 'add', world.repo('kit', PLUGIN).path, '--for', 'shop', '--except', 'pack-left');
  expect(added.status, added.output).toBe(0);
  platform.commit();
  expect(repo.valox('update').status).toBe(0);
  repo.commit();

  const clone = world.clone(repo, 'clone');
  const { context, finalContext } = await session(world, agent, clone.path, [{ shell: 'echo made > made.txt' }]);
  const wanted = {
    'SHARED-RULE': 1,
    'GROUP-RULE': 1,
    'REPLACING-RULE': 1,
    'EXCLUDED-RULE': 0,
    'OTHER-GROUP': 0,
    'pack-left': 0,
    // Codex lists a skill by its path alone.
    [agent === 'codex' ? 'pack-taken/SKILL.md' : 'Use it for pack-taken']: 1,
  };
  expect(Object.fromEntries(Object.keys(wanted).map((text) => [text, occurrences(context, text)]))).toEqual(wanted);
  expect(finalContext).toContain('PACK-HOOK');
  expect(clone.has('made.txt')).toBe(false);
});
