// What each release stored (see scripts/keep-release.mjs) must open, whole, in this version.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tryCommand } from './support/hooks.ts';
import { createWorld, PROJECT_ROOT } from './support/world.ts';

const RELEASED = join(PROJECT_ROOT, 'test/fixtures/released');

function restore(version) {
  const world = createWorld();
  cpSync(join(RELEASED, version, 'home'), world.valoxHome, { recursive: true });
  const [platform, repo] = [
    ['platform', 'home/rules'],
    ['repo', 'home/example'],
  ].map(([name, folder]) => world.clone({ path: join(RELEASED, version, `${name}.bundle`) }, folder));
  platform.git('remote', 'remove', 'origin');
  return { world, platform, repo };
}

describe.each(readdirSync(RELEASED))('from %s', (version) => {
  test('a wired repo passes, is rendered again with its hook entries unchanged, and follows its platform', () => {
    const { platform, repo } = restore(version);
    const hooks = repo.read('.codex/hooks.json');
    expect([repo.vendored('check').status, repo.valox('check').status]).toEqual([0, 0]);
    expect(repo.valox('sync').status).toBe(0);
    expect(repo.valox('check', '--json').json()).toMatchObject({
      ok: true,
      proof: { rendered: true, projectLink: true },
    });
    expect(repo.read('.codex/hooks.json')).toBe(hooks);
    expect(repo.read('.claude/rules/valox-machine/private.md')).toContain('A private rule.');
    platform.commit({ 'shared/rules/later.md': 'A later rule.\n' });
    expect(repo.valox('update', '--json').json().changes).toMatchObject([{ name: 'later', change: 'added' }]);
  });

  test("uninstall gives back the user's bytes", () => {
    const { repo } = restore(version);
    expect(repo.valox('uninstall').status).toBe(0);
    expect(repo.git('diff', '--stat', 'HEAD~1')).toBe('');
  });

  test('the platform, lesson cases, profile and log are read, and the log goes on', () => {
    const { platform, repo } = restore(version);
    expect([platform.valox('lint').status, platform.valox('lessons', 'test').status]).toEqual([0, 0]);
    repo.valox('sync');
    expect(tryCommand(repo, 'claude', 'vercel deploy --prod').outcome).toBe('ask');
    const log = repo.valox('log', '--json').json();
    expect(log.ok).toBe(true);
    expect(log.entries.map(({ decision }) => decision)).toEqual(['allow', 'deny', 'ask']);
  });
});
