import { expect, test } from 'vitest';
import { send, tryCommand } from '../support/hooks.ts';
import { createWorld } from '../support/world.ts';

const POLICY = `
guards: { blind-staging: ask }
allow:
  - command: git clean -fd build
custom-guards:
  no-var-dump:
    message: Use the logger.
    match: { writes: "*.php", regex: 'var_dump\\s*\\(' }
    examples:
      fires: [{ tool: write, path: a.php, added: "var_dump (1);" }]
      passes: [{ tool: write, path: a.md, added: "var_dump(1);" }]
`;

test("a platform's policy decides in a wired repo, and an update says how it loosens", () => {
  const world = createWorld();
  const { platform, repo } = world.wired({ 'shared/rules/scope.md': 'Stay in scope.\n', 'shared/policy.yaml': POLICY });
  const outcome = (command) => tryCommand(repo, 'claude', command).outcome;
  expect(outcome('git add .')).toBe('ask');
  repo.write({ 'build/a.js': '' });
  expect(outcome('git clean -fd')).toBe('ask');
  expect(outcome('git clean -fd build')).toBe('allow');
  expect(outcome('git push')).toBe('deny');
  expect(outcome('echo {} > "$VALOX_HOME/machine/profile.json"')).toBe('deny');
  const changes = [{ path: 'src/a.php', action: 'write', added: '<?php var_dump($a);' }];
  const edit = send(repo, 'claude', { name: 'pre-tool', call: { tool: 'Write', kind: 'edit', changes } });
  expect(edit).toMatchObject({ outcome: 'deny', reason: expect.stringContaining('Use the logger.') });

  platform.commit({ 'shared/policy.yaml': POLICY.replace('a.md', 'b.php') });
  expect(repo.valox('update').output).toContain('fires on its "passes" example "b.php"');
  platform.commit({ 'shared/policy.yaml': 'guards: { blind-staging: off }\n' });
  expect(repo.valox('update').output).toMatch(/"blind-staging" goes from ask to off[^]*"no-var-dump" is removed/);
  expect(outcome('git add .')).toBe('allow');
});
