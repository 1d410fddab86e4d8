import { expect, it } from 'vitest';
import { firstHeading } from '../../core/formats/markdown.ts';
import { closed, findImports, hasContent } from '../../renderers/markdown.ts';

it.each([
  ['@AGENTS.md\n', ['AGENTS.md']],
  ['- See @docs/my\\ notes.md#top', ['docs/my notes.md']],
  ['<!-- note --> @a.md', ['a.md']],
  ['`@a.md`, \\@b.md, me@c.md', []],
  ['1. Step\n\n    ```\n    @a.md\n    ```\n\n<!--\n@b.md\n-->', []],
])('finds the imports of %j', (text, paths) => expect(findImports(text)).toEqual(paths));

it.each([
  ['````js\n```', '\n````'],
  ['Text\n\n~~~\nopen', '\n~~~'],
  ['<!-- open', '\n-->'],
  ['```\nshut\n```', ''],
  ['- A list ends its own fence\n  ```\n  open', ''],
])('closes what %j leaves open', (text, closer) => expect(closed(text)).toBe(text + closer));

it('comments alone are no content', () => {
  expect(['', '<!-- a -->\n\n<!--\nb\n-->\n', '<!-- a --> b', '```\n```'].map(hasContent)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

it('a comment in code is no heading', () => {
  expect(firstHeading('```sh\n# install\n```\n\n## Use `npm ci`\n')).toBe('Use `npm ci`');
});
