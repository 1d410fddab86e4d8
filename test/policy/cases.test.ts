import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_GUARDS } from '../../guards/builtin/index.ts';
import { builtInCases } from '../../guards/cases/table.ts';
import { GUARD_TABLES } from '../../guards/generated/case-tables.ts';
import { guardAction, BUILT_IN_IDS } from '../../guards/policy/presets.ts';
import { PROJECT_ROOT } from '../support/world.ts';
import { judge, readRows, STANDARD, STRICT } from './support.ts';

const shared = readRows(join(PROJECT_ROOT, 'test/fixtures/guard-cases.jsonl'));
const wrong = (rows, policy = STRICT) => rows.filter((row) => judge(row, policy).action !== row.expect);

test('all 211 shared cases are right', () => {
  expect(shared).toHaveLength(211);
  expect(wrong(shared)).toEqual([]);
});

test('the built-in table is right, large and covers every kind of call', () => {
  const rows = builtInCases();
  expect(wrong(rows)).toEqual([]);
  expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);
  expect(rows.length).toBeGreaterThan(400);
  for (const kind of ['bash', 'powershell', 'cmd', 'read', 'write', 'edit', 'delete', 'fetch', 'mcp'])
    expect(rows.map(({ shell, tool }) => shell ?? tool)).toContain(kind);
});

describe.each(BUILT_IN_IDS)('%s', (id) => {
  const { fires, passes } = GUARD_TABLES[id];

  test('fires on its own table, and not on the lookalikes', () => {
    expect(fires.filter((row) => !judge(row, STRICT).guards.includes(id))).toEqual([]);
    expect(passes.filter((row) => judge(row, STRICT).guards.includes(id))).toEqual([]);
    expect(Math.min(fires.length, passes.length)).toBeGreaterThanOrEqual(3);
  });

  test('can be switched off', () => {
    expect(judge(fires[0], { ...STRICT, guards: { [id]: 'off' } }).guards).not.toContain(id);
  });

  test('tells the agent the safe way, and is documented with its actions', () => {
    const { advice } = BUILT_IN_GUARDS.find((guard) => guard.id === id);
    expect(judge(fires[0], STRICT).fired.find(({ guard }) => guard === id).reason).toMatch(
      /^This .+\. [A-Z].{20,}\.$/s,
    );
    expect(judge(fires[0], STRICT).fired.some(({ reason }) => reason.endsWith(advice))).toBe(true);
    const docs = readFileSync(join(PROJECT_ROOT, 'docs/guards.md'), 'utf8');
    const section = docs.split(/^### /m).find((text) => text.includes(`\n| \`${id}\` |`));
    const heading = { deny: 'Denied', ask: 'Asked', warn: 'Warned', off: 'Asked under `strict`' }[
      guardAction(id, STANDARD)
    ];
    expect(section?.split('\n')[0]).toBe(heading);
  });
});

test('every file in guards/builtin is a registered guard or its table', () => {
  const files = readdirSync(join(PROJECT_ROOT, 'guards/builtin')).filter(
    (file) => !['index.ts', 'support'].includes(file),
  );
  expect(files.sort()).toEqual(BUILT_IN_IDS.flatMap((id) => [`${id}.ts`, `${id}.cases.ts`]).sort());
  expect(BUILT_IN_GUARDS.map(({ id }) => id).sort()).toEqual([...BUILT_IN_IDS].sort());
});

test('the standard preset denies the same calls as strict, and stops no everyday one', () => {
  expect(
    wrong(
      [...shared, ...builtInCases()].filter((row) => row.expect !== 'ask'),
      STANDARD,
    ),
  ).toEqual([]);
});

test('a bash case keeps its outcome inside wrappers and chains', () => {
  const quoted = (command) => `'${command.replaceAll("'", `'\\''`)}'`;
  const forms = [
    (command) => `timeout 9 bash -c ${quoted(command)}`,
    (command) => `echo start\n${command}\necho done`,
    (command) => `if true; then\n${command}\nfi`,
    (command) => `step() {\n${command}\n}\nstep`,
    (command) => `sh <<'OUTER'\n${command}\nOUTER`,
  ];
  const rows = [...shared, ...builtInCases()].filter(({ shell, area }) => shell === 'bash' && area !== 'unparsed');
  expect(wrong(rows.flatMap((row) => forms.map((form) => ({ ...row, command: form(row.command) }))))).toEqual([]);
});

test('a call with too many steps to compare is refused, unless fail-closed is off', () => {
  const steps = (count) => 'cp a b; cat b; '.repeat(count);
  expect(judge(steps(200)).action).toBe('allow');
  expect(judge(steps(2000)).fired[0]).toMatchObject({ action: 'deny', reason: expect.stringContaining('too many') });
  expect(judge(steps(2000), { ...STANDARD, failClosed: false }).action).toBe('allow');
});

test('any bash case is harmless as a commit message', () => {
  const rows = builtInCases().filter(({ shell, area }) => shell === 'bash' && area !== 'secrets');
  const messages = rows.map(({ command }) => `git commit -F - <<'MESSAGE'\n${command}\nMESSAGE`);
  expect(messages.filter((command) => judge(command, STRICT).action !== 'allow')).toEqual([]);
});

test("no mix of the table's words makes a guard throw or leak a placeholder", () => {
  const lines = builtInCases().flatMap(({ command }) => (command ? [command.split(' ')] : []));
  const words = fc.array(fc.constantFrom(...new Set(lines.flat()), '$X', 'constructor', '""'), { maxLength: 4 });
  const shell = fc.constantFrom('bash', 'powershell', 'cmd');
  fc.assert(
    fc.property(shell, fc.constantFrom(...lines), fc.nat(3), words, (shell, line, kept, rest) => {
      const { fired } = judge({ shell, command: [...line.slice(0, kept), ...rest].join(' ') }, STRICT);
      expect(JSON.stringify(fired)).not.toMatch(/undefined|\uFFFC|…/);
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test.each(['accident-cases', 'accident-forms'])('the standard preset is right on every row of %s', (name) => {
  const rows = readRows(join(PROJECT_ROOT, `test/fixtures/${name}.jsonl`));
  // Where a row expects a question, a denial is right too.
  const isStricter = (row) => row.expect === 'ask' && judge(row, STANDARD).action === 'deny';
  expect(wrong(rows, STANDARD).filter((row) => !isStricter(row))).toEqual([]);
  expect(rows.length).toBeGreaterThan(70);
});
