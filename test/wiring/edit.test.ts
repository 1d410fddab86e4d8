import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { planBlock } from '../../core/plan/block.ts';
import { planJson } from '../../core/plan/json.ts';

const hook = { hooks: [{ command: 'node .valox/hook.cjs claude pre-tool' }] };
const output = {
  kind: 'json',
  path: 's.json',
  entries: [
    { mode: 'default', at: ['version'], value: 1 },
    { mode: 'item', at: ['hooks', 'Pre'], value: hook },
    { mode: 'item', at: ['hooks', 'Stop'], value: hook },
    { mode: 'value', at: ['plugins', 'valox'], value: false },
  ],
};
const text = (bytes) => bytes && Buffer.from(bytes).toString();

function install(original) {
  const { step, record, problem } = planJson(
    's.json',
    output,
    undefined,
    original === undefined ? undefined : Buffer.from(original),
  );
  return { installed: text(step?.after), record, problem, drift: step?.drift };
}
const uninstall = (current, record) => text(planJson('s.json', undefined, record, Buffer.from(current)).step.after);

describe('JSON entries', () => {
  test.each([
    undefined,
    '',
    '{}',
    '{ }\n',
    '{\n}\n',
    '\uFEFF{\r\n\t"model": "x"\r\n}\r\n',
    '{ // note\n"model":"x" }',
    '{"a":1}',
    '{\n  "a": 1 // why\n}',
    '{\n  "a": 1,\n}',
    '{ /* nothing yet */ }',
    '{\n  // nothing yet\n}',
    '// only a comment\n',
    '{"hooks":{"Pre":[]},"plugins":{}}',
    '{"version":1,"plugins":{"valox":false}}',
    '{\n    "url": "https://example.com",\n    "hooks": {\n        "Pre": [\n            {"theirs": true}\n        ]\n    }\n}',
    '{"hooks": {"Stop": []}, "hooks": {}}',
  ])('go into %j and come out again byte for byte', (original) => {
    const { installed, record } = install(original);
    const errors = [];
    const value = parse(installed.replace('\uFEFF', ''), errors, { allowTrailingComma: true });
    expect(errors).toEqual([]);
    expect(value.hooks.Pre.at(-1)).toEqual(hook);
    expect(value.plugins.valox).toBe(false);
    expect(planJson('s.json', output, record, Buffer.from(installed))).toEqual({ record });
    expect(uninstall(installed, record)).toBe(original);
  });

  test('round-trip through any settings, in any formatting', () => {
    const others = fc.dictionary(fc.stringMatching(/^[a-g]{1,3}$/), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
    const hooks = fc.record({ Pre: fc.array(others, { maxLength: 2 }), Other: fc.constant([]) }, { requiredKeys: [] });
    const ours = fc.record({ hooks, plugins: others }, { requiredKeys: [] });
    fc.assert(
      fc.property(
        others,
        ours,
        fc.constantFrom(0, 2, 4, '\t'),
        fc.constantFrom('\n', '\r\n'),
        fc.boolean(),
        (a, b, indent, eol, comments) => {
          const plain = JSON.stringify({ ...b, ...a }, null, indent);
          const original = plain.replaceAll('\n', comments ? ` // c${eol}` : eol);
          const { installed, record } = install(original);
          expect(parse(installed).hooks.Stop).toEqual([hook]);
          expect(uninstall(installed, record)).toBe(original);
        },
      ),
      { numRuns: 300 },
    );
  });

  test("what the user added later stays, with the format's version that it needs", () => {
    const { installed, record } = install(undefined);
    const edited = JSON.parse(installed);
    edited.hooks.Pre.push({ theirs: true });
    expect(JSON.parse(uninstall(JSON.stringify(edited), record))).toEqual({
      version: 1,
      hooks: { Pre: [{ theirs: true }] },
    });
  });

  test('an altered hook of ours is an edit, and a second copy is removed', () => {
    const { installed, record } = install('{}');
    const replan = (current) => planJson('s.json', output, record, Buffer.from(current)).step;
    expect(replan(installed.replace('pre-tool', 'pre-tool || true')).drift).toBe('edited');
    const doubled = JSON.parse(installed);
    doubled.hooks.Pre.push(hook);
    expect(JSON.parse(text(replan(JSON.stringify(doubled)).after)).hooks.Pre).toEqual([hook]);
  });

  test.each([
    ['{"a": }', 'value expected'],
    ['{“a”: 1}', 'straight double quote'],
    ['[]', 'must be an object'],
    ['{"hooks": {"Pre": {}}}', '"hooks.Pre" must be an array'],
    ['<<<<<<< HEAD\n{}', 'conflict markers'],
    ['['.repeat(50_000), 'nests deeper'],
  ])('a file that cannot take them is refused with the cause (%#)', (original, cause) => {
    expect(install(original).problem.message).toContain(cause);
  });
});

describe('the block', () => {
  test('goes into any bytes and comes out again', () => {
    const piece = fc.constantFrom('\n', '\r\n', 'text', '# Title', '\xe9', '\xe6\x97\xa5', ' ', '<!-- theirs -->');
    const file = fc
      .tuple(fc.constantFrom('', '\xef\xbb\xbf'), fc.array(piece))
      .map(([bom, pieces]) => Buffer.from(bom + pieces.join(''), 'latin1'));
    fc.assert(
      fc.property(file, fc.constantFrom('start', 'end'), (original, place) => {
        const block = { kind: 'block', path: 'A.md', comment: 'html', content: '規則 $& one\n', place };
        const first = planBlock('A.md', block, undefined, original);
        expect(planBlock('A.md', block, first.record, first.step.after).step).toBeUndefined();
        const second = planBlock('A.md', { ...block, content: 'two' }, first.record, first.step.after);
        expect(second.step.drift).toBe('stale');
        expect(planBlock('A.md', undefined, second.record, second.step.after).step.after).toEqual(original);
      }),
      { numRuns: 500 },
    );
  });

  test('with a lost marker is refused, since its extent is unknown', () => {
    const block = { kind: 'block', path: 'A.md', comment: 'html', content: 'rule' };
    const broken = text(planBlock('A.md', block, undefined, undefined).step.after).replace(
      '<!-- valox:end -->',
      'mine',
    );
    expect(planBlock('A.md', block, undefined, Buffer.from(broken)).problem.code).toBe('broken-block');
  });
});
