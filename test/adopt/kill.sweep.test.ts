import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/world.ts';
import { createFleet, GIT, skill, told } from './support.ts';

const FAULT = join(import.meta.dirname, '../wiring/fault.cjs');
/** Most writes are one more file of the same transaction, so a prime stride reaches every phase. */
const STRIDE = Number(process.env.VALOX_KILL_STRIDE ?? 17);

test('killed at any write, adopt loses nothing and the next run finishes', () => {
  const files = (name) => ({
    'CLAUDE.md': `# ${name}\n\n${GIT}- Only ${name}.\n`.replace('- Only one.\n', ''),
    '.claude/skills/notes/SKILL.md': skill('notes'),
  });
  const { world, repos, platform, adopt } = createFleet({ one: files('one'), two: files('two') });
  const [code, saved] = ['code', 'saved'].map((name) => join(world.root, name));
  const before = Object.values(repos).map((repo) => told(repo));
  cpSync(code, saved, { recursive: true });

  let kills = 0;
  for (let write = 1; ; write += write < 40 ? Math.ceil(STRIDE / 4) : STRIDE) {
    for (const folder of [code, platform.path, world.valoxHome]) rmSync(folder, { recursive: true, force: true });
    cpSync(saved, code, { recursive: true });
    const args = ['--require', FAULT, CLI, 'adopt', 'code', '--source', 'rules', '--yes'];
    if (world.run(process.execPath, args, { env: { VALOX_FAULT: `kill:${write}` } }).status === 0) break;
    kills++;
    const { status, output } = adopt('--yes');
    expect({ write, status, output }).toMatchObject({ status: 0 });
    expect(Object.values(repos).map((repo) => told(repo))).toEqual(before);
    for (const repo of Object.values(repos))
      expect([
        write,
        repo.git('status', '--porcelain', '--branch'),
        repo.git('rev-list', '--count', 'HEAD'),
        repo.valox('check').status,
      ]).toEqual([write, '## valox-adopt', '2', 0]);
    expect(platform.git('status', '--porcelain')).toBe('');
  }
  expect(kills).toBeGreaterThan(10);
}, 1_800_000);
