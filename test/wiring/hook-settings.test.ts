import { describe, expect, test } from 'vitest';
import { findHookBlockers } from '../../renderers/index.ts';
import { viewOf } from '../support/rendering.ts';
import { createWorld } from '../support/world.ts';
import { spellingRows, SPELLINGS } from './hook-settings.ts';
import { codesOf, RULES_ONLY } from './sources.ts';

const { repo } = createWorld().wired(RULES_ONLY);

describe.each(Object.entries(SPELLINGS))('%s', (agent, spellings) => {
  test.each(spellingRows(spellings))('hooks are %s with %s', (state, _name, files) => {
    const findings = findHookBlockers(viewOf(files(repo.read)), [agent], { local: true });
    expect(findings.map(({ severity }) => severity)).toEqual(state === 'off' ? ['error'] : []);
  });
});

test('check fails on a comment, and on personal settings once they are committed', () => {
  const { off } = SPELLINGS.claude;
  repo.write({ ...off['a comment'](repo.read), ...off['committed local settings']() });
  expect([repo.vendored('check').status, codesOf(repo.vendored('check', '--json'))]).toEqual([1, ['hooks-not-loaded']]);
  repo.commit();
  expect(codesOf(repo.vendored('check', '--json'))).toEqual(['hooks-disabled', 'hooks-not-loaded']);
});
