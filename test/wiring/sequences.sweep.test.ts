// Random sequences of user edits, platform changes and commands, with the design's invariants held after each step.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from '../support/world.ts';
import { editJson, RULES_ONLY } from './sources.ts';

const PRIVATE = 'My private machine rule.';
const RULE_FORMS = ['', '---\nglobs: src/**\n---\n', '---\non-request: true\ndescription: When asked.\n---\n'];

const step = fc.oneof(
  fc.record({
    do: fc.constant('write'),
    path: fc.constantFrom('AGENTS.md', 'CLAUDE.md', '.claude/rules/valox/mine.md', '.grok/rules/mine.md'),
  }),
  fc.record({ do: fc.constant('setting') }),
  fc.record({ do: fc.constant('tamper'), pick: fc.nat(), remove: fc.boolean() }),
  fc.record({
    do: fc.constant('rule'),
    name: fc.constantFrom('a', 'b', 'c'),
    layer: fc.constantFrom('shared', 'consumers/shop', null),
    form: fc.constantFrom(...RULE_FORMS),
  }),
  fc.record({
    do: fc.constant('agents'),
    agents: fc.subarray(['claude', 'codex', 'cursor', 'grok'], { minLength: 1 }),
  }),
  fc.record({ do: fc.constant('run'), command: fc.constantFrom('sync', 'update', 'install'), force: fc.boolean() }),
);

function play(steps) {
  const world = createWorld();
  world.folder('home/.valox/machine').write({ 'rules/private.md': `${PRIVATE}\n` });
  const { repo, platform } = world.wired(
    { ...RULES_ONLY, 'consumers/shop/rules/own.md': 'Own rule.\n' },
    { files: {} },
  );
  const mine = {};
  const handEdits = new Map();
  const settings = [];

  function run(...args) {
    const result = repo.valox(...args, '--json');
    expect(result.output).not.toContain('unexpectedly');
    const saved = JSON.stringify(world.folder('home').tree());
    for (const [path, text] of handEdits)
      expect((repo.has(path) ? repo.read(path) : '') + saved, `the edit to ${path}`).toContain(text);
    for (const [path, text] of Object.entries(mine)) expect(repo.read(path)).toContain(text);
    if (result.status === 0 && args[0] !== 'uninstall')
      expect(repo.vendored('check').status, `check after ${args[0]}`).toBe(0);
    return result;
  }

  steps.forEach((next, index) => {
    const mark = `mark-${index}.`;
    if (next.do === 'write') {
      mine[next.path] = `Line ${mark}\n${mine[next.path] ?? ''}`;
      repo.write({ [next.path]: `Line ${mark}\n${repo.has(next.path) ? repo.read(next.path) : ''}` });
    } else if (next.do === 'setting') {
      if (!repo.has('.claude/settings.json')) repo.write({ '.claude/settings.json': '{}' });
      editJson(repo, '.claude/settings.json', (value) => (value[mark] = true));
      settings.push(mark);
    } else if (next.do === 'tamper') {
      const managed = Object.keys(JSON.parse(repo.read('.valox/manifest.json')).files).filter(
        (path) => /\.(mdc?|yml)$/.test(path) && repo.has(path) && !handEdits.has(path),
      );
      const path = managed[next.pick % managed.length];
      if (!path) return;
      repo.write({ [path]: next.remove ? null : `Edit ${mark}\n` });
      if (!next.remove) handEdits.set(path, `Edit ${mark}`);
      expect(repo.vendored('check').status).toBe(1);
    } else if (next.do === 'rule') {
      const gone = { [`shared/rules/${next.name}.md`]: null, [`consumers/shop/rules/${next.name}.md`]: null };
      platform.commit({
        ...gone,
        ...(next.layer && { [`${next.layer}/rules/${next.name}.md`]: `${next.form}Rule ${mark}\n` }),
      });
    } else if (next.do === 'agents') run('install', '--agents', next.agents.join());
    else run(next.command, ...(next.force ? ['--force'] : []));
  });

  expect(run('update', '--force').status).toBe(0);
  repo.commit();
  expect(repo.tryGit('grep', '-l', PRIVATE, 'HEAD').stdout).toBe('');
  expect(run('uninstall').status).toBe(0);
  const { '.claude/settings.json': leftSettings = '{}', ...left } = repo.tree();
  expect(Object.keys(JSON.parse(leftSettings))).toEqual(settings);
  expect(left).toEqual(mine);
}

test(
  'no sequence loses a byte of the user, commits the machine layer, or leaves a sync that fails its check',
  { timeout: 900_000 },
  () => {
    fc.assert(fc.property(fc.array(step, { minLength: 6, maxLength: 12 }), play), {
      numRuns: Number(process.env.VALOX_SEQUENCES ?? 8),
      endOnFailure: true,
    });
  },
);
