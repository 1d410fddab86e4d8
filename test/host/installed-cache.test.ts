// The installed CLI's compiled code: see adr/0006-bundles.md.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorld, PROJECT_ROOT } from '../support/world.ts';

test('the cache is reused, but not for another bundle of the same length, nor when it is damaged', () => {
  const world = createWorld();
  const dist = join(world.root, 'copy/dist');
  cpSync(join(PROJECT_ROOT, 'dist'), dist, { recursive: true, filter: (path) => !path.endsWith('compiled') });
  const help = () => world.run(process.execPath, [join(dist, 'valox.js'), '--help']).stdout;
  expect(help()).toContain('One rulebook');
  const cache = join(dist, 'cli/compiled', readdirSync(join(dist, 'cli/compiled'))[0]);
  const written = statSync(cache).mtimeMs;
  help();
  expect(statSync(cache).mtimeMs).toBe(written);

  const program = join(dist, 'cli/program.js');
  writeFileSync(program, readFileSync(program, 'utf8').replaceAll('One rulebook', 'ONE RULEBOOK'));
  expect(help()).toContain('ONE RULEBOOK');

  const bytes = readFileSync(cache);
  writeFileSync(cache, bytes.fill(7, 1000, 5000));
  expect(help()).toContain('ONE RULEBOOK');
});
