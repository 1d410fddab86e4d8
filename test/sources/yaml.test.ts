import { expect, it } from 'vitest';
import { parseYaml } from '../../core/formats/yaml.ts';

it('reads nested keys, lists and comments', () => {
  const text =
    "# Top.\npreset: standard # Why.\ngates:\n  on: true\n\n  list:\n    - --force\n    - '\\b'\nids: [a, 2]\n";
  expect(parseYaml(text, 'a.yaml').value).toEqual({
    preset: 'standard',
    gates: { on: true, list: ['--force', '\\b'] },
    ids: ['a', 2],
  });
});
