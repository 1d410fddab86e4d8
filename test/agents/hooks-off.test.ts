// The parity gate fails exactly when the real agent runs none of Valox's hooks.
import { describe, expect, test } from 'vitest';
import { session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';
import { spellingRows, SPELLINGS } from '../wiring/hook-settings.ts';
import { RULES_ONLY } from '../wiring/sources.ts';

describe.each(Object.entries(SPELLINGS))('%s', (agent, spellings) => {
  const world = createWorld();
  const { repo } = world.wired(RULES_ONLY, { install: ['--agents', agent] });

  test.each(spellingRows(spellings))('hooks are %s with %s', async (state, name, files) => {
    const clone = world.clone(repo, name.replace(/\W/g, '-'));
    clone.commit(files(clone.read));
    const env = { VALOX_HOOK_TRACE: `${clone.path}/trace` };
    await session(world, agent, clone, [], { env, mayFail: true });
    expect([clone.has('trace'), clone.vendored('check').status]).toEqual(state === 'on' ? [true, 0] : [false, 1]);
  });
});
