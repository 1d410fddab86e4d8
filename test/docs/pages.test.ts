import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { descendants, parseMarkdown, plainText } from '../../core/formats/markdown.ts';
import { toolPath } from '../support/tools.ts';
import { createWorld, PROJECT_ROOT } from '../support/world.ts';

const inFolder = (folder) => readdirSync(join(PROJECT_ROOT, folder)).map((name) => `${folder}/${name}`);
const PAGES = ['README.md', 'CONTRIBUTING.md', ...inFolder('docs'), ...inFolder('adr')].filter((path) =>
  path.endsWith('.md'),
);
const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const nodesOf = (page, type) => [...descendants(parseMarkdown(read(page)))].filter((node) => node.type === type);
const anchorsOf = (page) =>
  nodesOf(page, 'heading').map((heading) =>
    plainText(heading)
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link leads somewhere', () => {
  const dead = PAGES.flatMap((page) =>
    [...nodesOf(page, 'link'), ...nodesOf(page, 'image')]
      .filter(({ url }) => !/^https?:/.test(url))
      .filter(({ url }) => {
        const [path, anchor] = url.split('#');
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(PROJECT_ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(({ url }) => `${page}: ${url}`),
  );
  expect(dead).toEqual([]);
});

test('every page that a message or a comment names is there', () => {
  const skipped = [':!test', ':!docs', ':!*.cases.ts', ':!authoring/references.ts'];
  const named = execFileSync('git', ['grep', '-ohE', '(docs|adr)/[a-z0-9-]+\\.md', '--', ...skipped], {
    cwd: PROJECT_ROOT,
    encoding: 'utf8',
  }).split(/\s+/);
  expect(named).toContain('docs/hooks.md');
  expect(named.filter((path) => path && !PAGES.includes(path))).toEqual([]);
});

test('the README lists every page', () => {
  expect(PAGES.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`(${page})`))).toEqual([]);
});

test.skipIf(!toolPath('actionlint'))("the project's workflow and those in the docs are valid under actionlint", () => {
  const shown = PAGES.flatMap((page) => nodesOf(page, 'code').map(({ value }) => value)).filter((code) =>
    /^jobs:/m.test(code),
  );
  expect(shown.length).toBeGreaterThan(0);
  for (const input of [read('.github/workflows/ci.yml'), ...shown])
    expect(createWorld().run(toolPath('actionlint'), ['-'], { input })).toMatchObject({ status: 0, output: '' });
});
