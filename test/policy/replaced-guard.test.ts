import { expect, test } from 'vitest';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { createWorld } from '../support/world.ts';
import { judge } from './support.ts';

const own = (id) =>
  `custom-guards:\n  ${id}:\n    message: Ours.\n    match: { command: wipe }\n    examples: { fires: [wipe], passes: [ls] }\n`;
const compile = (...texts) =>
  compilePolicy(
    texts.map((text, at) => ({
      path: 'policy.yaml',
      bytes: Buffer.from(text),
      origin: { layer: at === 0 ? 'shared' : 'project', path: `${at}/policy.yaml` },
    })),
  );

test.each(['outside-delete', 'runaway-delete', 'credential-loss', 'remote-branch'])(
  'a custom guard named %s keeps its own meaning',
  (id) => {
    const { policy, findings } = compile(own(id));
    expect(findings).toEqual([]);
    expect(judge('wipe', policy).fired).toMatchObject([{ guard: id, action: 'deny' }]);
    expect(judge('rm -rf ~/Documents', policy).action).toBe(id === 'outside-delete' ? 'allow' : 'ask');
  },
);

test('a locked built-in guard is not replaced, and the first ids stay reserved', () => {
  const { policy, findings } = compile('locked: [outside-delete]\n', own('outside-delete'));
  expect([judge('rm -rf ~/Documents', policy).action, findings.length]).toEqual(['ask', 1]);
  expect(compile(own('secrets')).findings).toMatchObject([{ code: 'duplicate-guard' }]);
});

test('such a guard is installed, and explained in words', () => {
  const { repo } = createWorld().wired({
    'shared/rules/kind.md': 'Be kind.\n',
    'shared/policy.yaml': own('remote-branch'),
  });
  const { stdout } = repo.valox('guard', 'explain', '--shell', 'bash', 'wipe "$X"; find . -mtime +1 -delete');
  expect(stdout).toMatch(/wipe \[set at run time\][^]*files that match[^]*remote-branch: deny/);
});
