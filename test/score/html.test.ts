import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { currentComputer } from '../../host/computer.ts';
import { findProgram } from '../../host/process/programs.ts';
import { claudeSession, DAY, history } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

const executablePath = findProgram('chromium', currentComputer())?.path;
const MARKUP = `</pre><script>document.title=1</script><img src=x onerror=alert(1)>&amp;`;
const HOSTILE = `git push --force origin x # ${MARKUP}`;

test.skipIf(!executablePath)(
  'the report draws its charts, loads nothing, and keeps transcript text as text',
  async () => {
    const world = createWorld();
    const sessions = [
      claudeSession([{ run: HOSTILE }], {
        id: `"><b id=injected>`,
        cwd: '/home/dev/<i id=injected>',
        time: Date.now() - 14 * DAY,
      }),
      claudeSession([{ run: 'git push origin x' }]),
    ];
    const report = world.folder('score.html').path;
    expect(world.valox('score', '--html', report, ...history(world, ...sessions)).status).toBe(0);

    const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
    const [requests, messages] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => messages.push(message.text()));
    await page.goto(pathToFileURL(report).href);

    expect([requests, messages]).toEqual([[pathToFileURL(report).href], []]);
    expect(await page.locator('article pre').first().textContent()).toBe(HOSTILE);
    expect(await page.locator('script, img, #injected').count()).toBe(0);
    expect(await page.locator('.trend').count()).toBe(2);
    for (const result of ['violated', 'complied']) {
      expect((await page.locator(`.trend rect.${result}`).first().boundingBox()).height).toBeGreaterThan(20);
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
  },
);
