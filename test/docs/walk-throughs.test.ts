// Each page must show the whole, real output of its commands. `npm run docs` writes it into the pages.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toolPath } from '../support/tools.ts';
import { PROJECT_ROOT } from '../support/world.ts';
import { withRealOutput } from './walk-through.ts';

const read = (page) => readFileSync(join(PROJECT_ROOT, page), 'utf8');
const pages = ['README.md', ...readdirSync(join(PROJECT_ROOT, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md') && read(page).includes('```console'),
);

const inBash = {};
const realPage = (page) => (inBash[page] ??= withRealOutput(read(page)));

describe.skipIf(process.platform === 'win32')('the output shown is real (run `npm run docs` if it is not)', () => {
  test.each(pages)('%s', async (page) => {
    await expect(realPage(page)).toMatchFileSnapshot(join(PROJECT_ROOT, page));
  });

  test.skipIf(!toolPath('pwsh', 'powershell'))('the tutorial, in PowerShell', () => {
    const tutorial = realPage('docs/tutorial.md');
    expect(withRealOutput(tutorial, 'powershell')).toBe(tutorial);
  });
});
