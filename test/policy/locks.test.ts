import { expect, test } from 'vitest';
import { describeLoosening } from '../../guards/policy/compare.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { guardAction } from '../../guards/policy/presets.ts';
import { createWorld } from '../support/world.ts';

const file = (layer, text, origin = {}) => ({
  path: 'policy.yaml',
  bytes: Buffer.from(text),
  executable: false,
  origin: { layer, path: `${layer}/policy.yaml`, ...origin },
});

const COMPANY = `preset: strict
gates: { test-command: npm test, pr-before-stop: true }
custom-guards:
  no-deploy:
    message: Deploy from CI.
    match: { command: make deploy }
    examples: { fires: [make deploy], passes: [make test] }
`;

test.each([
  ['secrets', 'guards: { secrets: off }', 'guards.secrets'],
  ['secrets', 'guards: { secrets: ask }', 'guards.secrets'],
  ['no-deploy', 'guards: { no-deploy: observe }', 'guards.no-deploy'],
  ['unparsed', 'fail-closed: false', 'fail-closed'],
  ['upload', 'allow-hosts: [paste.example.com]', 'allow-hosts'],
  ['push-main', 'default-branch: nothing', 'default-branch'],
  ['push-main', 'workflow: trunk\ngit-hooks: { default-branch: true }', 'workflow'],
  ['git-default-branch', 'workflow: trunk\nguards: { push-main: deny }', 'workflow'],
  ['git-secrets', 'git-hooks: { secrets: false }', 'git-hooks.secrets'],
  ['test-gate', 'gates: { tests-before-stop: false }', 'gates.tests-before-stop'],
  ['tests-before-commit', 'gates: { test-command: "true" }', 'gates.test-command'],
  ['commit-gate', 'gates: { ignore: ["**"] }', 'gates.ignore'],
  ['pr-gate', 'gates: { max-reminders: 1 }', 'gates.max-reminders'],
  ['verifier', 'gates: { verifier-commands: [rm] }', 'gates.verifier-commands'],
  ['capability', 'capabilities: { deploy: { except: [vercel] } }', 'capabilities.deploy'],
])('a lock on %s holds against %s', (lock, setting, keys) => {
  const open = [file('shared', COMPANY), file('machine', setting)];
  expect(describeLoosening(compilePolicy(open.slice(0, 1)).policy, compilePolicy(open).policy)).not.toEqual([]);

  const locking = file('shared', `${COMPANY}locked: [${lock}]\n`);
  const { policy, findings } = compilePolicy([locking, file('project', 'locked: []'), file('machine', setting)]);
  expect(describeLoosening(compilePolicy([locking]).policy, policy)).toEqual([]);
  expect(findings).toMatchObject([
    { code: 'locked', path: 'machine/policy.yaml', line: 1, message: expect.stringContaining(`"${keys}"`) },
  ]);
});

test('a later layer may tighten what is locked, and loosen the rest', () => {
  const { policy, findings } = compilePolicy([
    file('shared', 'preset: strict\ngates: { tests-before-stop: true }\nlocked: [push, ci-config, test-gate]'),
    file('project', 'preset: standard\nguards: { ci-config: deny, secrets: ask }\ngates: { test-command: pytest }'),
  ]);
  expect(['push', 'delete', 'ci-config', 'secrets'].map((id) => guardAction(id, policy))).toEqual([
    'ask',
    'off',
    'deny',
    'ask',
  ]);
  expect(policy).toMatchObject({ version: 2, gates: { 'test-command': 'pytest' } });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringMatching(/"preset".*"push"/)]);
});

test("a pack's locks also bind the shared/ of the platform that takes it", () => {
  const pack = file('group', 'locked: [secrets]', { pack: true });
  const { policy, findings } = compilePolicy([file('shared', 'guards: { secrets: off, upload: off }'), pack]);
  expect([guardAction('secrets', policy), guardAction('upload', policy)]).toEqual(['deny', 'off']);
  expect(findings).toMatchObject([{ code: 'locked-by-pack', path: 'shared/policy.yaml' }]);
});

test('the hook keeps a lock, the doctor says what was loosened or ignored, and lint fails the attempt', () => {
  const world = createWorld();
  const { platform, repo } = world.wired({
    'shared/rules/scope.md': 'Stay in scope.\n',
    'shared/policy.yaml': 'guards: { push: ask, install: ask }\nlocked: [secrets, push, rules/scope]\n',
  });
  world.folder('home/.valox/machine').write({
    'policy.yaml':
      'guards:\n  secrets: off\n  env-dump: off\nallow:\n  - command: git push *\n  - command: npm install *\n',
  });
  const decision = (command) => {
    const payload = {
      hook_event_name: 'PreToolUse',
      session_id: 's',
      cwd: repo.path,
      tool_name: 'Bash',
      tool_input: { command },
    };
    const { stdout } = repo.hook(['claude', 'pre-tool'], payload);
    return /"permissionDecision":"(\w+)"/.exec(stdout)?.[1] ?? 'allow';
  };
  expect(['cat .env', 'printenv', 'git push origin topic', 'npm install left-pad'].map(decision)).toEqual([
    'deny',
    'allow',
    'ask',
    'allow',
  ]);
  const { output } = repo.valox('doctor');
  expect(output).toMatch(/policy\.yaml:2.*"guards\.secrets" is ignored.*shared\/policy\.yaml locks/);
  expect(output).toMatch(/loosens.*"env-dump" goes from deny to off/);
  expect(output).toMatch(/loosens.*"npm install \*" is allowed/);

  platform.write({
    'consumers/shop/policy.yaml': 'guards: { secrets: warn }\n',
    'consumers/shop/project.yaml': 'exclude: [Rules/scope.md]\n',
    'groups/g/policy.yaml': 'locked: [secret, rules/scop]\n',
  });
  const { findings } = platform.valox('lint', '--json').json();
  expect(findings.map(({ severity, code, path }) => `${severity} ${code} ${path}`)).toEqual([
    'error locked consumers/shop/policy.yaml',
    'error locked consumers/shop/project.yaml',
    'error unknown-lock groups/g/policy.yaml',
    'error unknown-lock groups/g/policy.yaml',
  ]);
});
