// A repo wired on one system and checked on the other. The rig runs this file on Linux, on Windows, and on Linux again,
// and each side leaves a git bundle in a folder that both can see.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tryCommand } from '../support/hooks.ts';
import { SOURCES } from '../wiring/sources.ts';
import { createComputer, ON_WINDOWS, passes } from './tour.ts';

const EXCHANGE = process.env.VALOX_TEST_EXCHANGE ?? 'C:\\valox-exchange';
const [here, there] = ON_WINDOWS ? ['windows', 'linux'] : ['linux', 'windows'];
const bundleFrom = (system) => ({ path: join(EXCHANGE, `${system}.bundle`) });

// Without the rig there is only one system.
describe.runIf(process.env.VALOX_TEST_EXCHANGE || existsSync(EXCHANGE))(here, () => {
  test(`leaves a wired repo for ${there}`, () => {
    const world = createComputer();
    const typed = (text) => (ON_WINDOWS ? text.replaceAll('\n', '\r\n') : text);
    const sources = Object.fromEntries(Object.entries(SOURCES).map(([path, text]) => [path, typed(text)]));
    // As a person commits them, so that on Windows the scripts have no run bit.
    const platform = world.repo('team rules');
    platform.write(sources);
    platform.commit();
    const shop = world.repo('My Repos/shop', { 'AGENTS.md': typed('Our own notes.\n') });
    passes(shop.valox('install', '--source', platform.path));
    shop.git('add', '-A');
    passes(shop.tryGit('commit', '-m', 'Wire Valox'));
    mkdirSync(EXCHANGE, { recursive: true });
    shop.git('bundle', 'create', bundleFrom(here).path, 'HEAD', 'main');
  });

  test(`finds the repo from ${there} in order`, () => {
    const world = createComputer();
    const shop = world.clone(bundleFrom(there), 'A Colleague/shop');
    expect(passes(shop.vendored('check'))).toMatch(/^PASS/m);
    expect(tryCommand(shop, 'claude', 'git push --force origin main').outcome).toBe('deny');
    // Rendering here changes nothing that was rendered there.
    passes(shop.vendored('sync'));
    expect(shop.git('status', '--porcelain')).toBe('');
    if (!ON_WINDOWS) expect(passes(world.run(join(shop.path, '.valox/scripts/lint.sh'), []))).toBe('lint\n');
  });
});
