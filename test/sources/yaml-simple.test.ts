import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDocument } from '../../core/formats/yaml-document.ts';
import { readSimpleYaml } from '../../core/formats/yaml-simple.ts';

const piece = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom('a', 'npm test', '--force', 'true', '12', "'a: b'", '"x"', '[a, b]', '[]') },
  fc.constantFrom(...'True NULL null ~ 007 1.5 0x1 -1 .inf - -- --- ... ? a:b a: a#b a, __proto__ /x'.split(' ')),
  fc.constantFrom(...` #c|#|: | |'|"|''|[|]|{|}|,|*|&|!|>|%|@|\\|\t|é`.split('|')),
);
const value = fc.array(piece, { maxLength: 2 }).map((pieces) => pieces.join(''));
const start = fc.constantFrom('a: ', 'b: ', 'c-d: ', 'e:  ', 'a:', 'f:', 'g:', '- ', '- ', '-', '# ', '', 'true: ');
const line = fc
  .tuple(fc.constantFrom('', '', '', '  ', '  ', '    ', ' '), start, value)
  .map((parts) => parts.join(''));

it('whatever the simple reader takes on, it reads as the full parser does', () => {
  const texts = fc.sample(fc.array(line, { minLength: 1, maxLength: 4 }), { seed: 1, numRuns: 20_000 });
  const taken = texts.map((lines) => lines.join('\n')).filter((text) => readSimpleYaml(text) !== undefined);
  expect(taken.length).toBeGreaterThan(2000);
  for (const text of taken) expect(readSimpleYaml(text), text).toEqual(readDocument(text, 'a.yaml', 1).value);
});

it('takes on nested keys, lists and comments', () => {
  const text =
    "# Top.\npreset: standard # Why.\ngates:\n  on: true\n\n  list:\n    - --force\n    - '\\b'\nids: [a, 2]\n";
  expect(readSimpleYaml(text)).toEqual({
    preset: 'standard',
    gates: { on: true, list: ['--force', '\\b'] },
    ids: ['a', 2],
  });
});
